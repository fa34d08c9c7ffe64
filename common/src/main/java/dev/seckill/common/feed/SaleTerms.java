package dev.seckill.common.feed;

import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What the operator says of a sale, apart from its stock. The catalogue stores it as JSON.
 *
 * @param endsAt none for an ordinary voucher that is on sale until further notice
 */
public record SaleTerms(
        String productId,
        Kind kind,
        Mode mode,
        String title,
        @Nullable String subtitle,
        @Nullable String rules,
        @Nullable String imageUrl,
        @Nullable String shopId,
        long price,
        @Nullable Long listPrice,
        @Nullable Long faceValue,
        String currency,
        @Nullable Instant entriesOpenAt,
        Instant startsAt,
        @Nullable Instant endsAt,
        @Nullable Instant validUntil,
        boolean draft,
        boolean waitlist,
        int maxQuantity,
        boolean onePerBuyer,
        boolean allowRebuy,
        @Nullable String requiredScope,
        boolean buyerRefunds,
        int paymentWindowSeconds,
        int paymentGraceSeconds,
        boolean holdExpiry,
        int maxClaimsPerSecond,
        int burst) {
    /** Later than any time that a request may name, and still exact in Lua. */
    public static final long NEVER = Instant.parse("9999-01-01T00:00:00Z").toEpochMilli();

    public enum Kind {
        GOODS,
        VOUCHER
    }

    public enum Mode {
        FIRST_COME,
        DRAW
    }

    /** A draw that names no time takes entries at once. */
    public long entriesOpenAtMillis() {
        return mode == Mode.FIRST_COME
                ? startsAt.toEpochMilli()
                : entriesOpenAt == null ? 0 : entriesOpenAt.toEpochMilli();
    }

    /** When selling stops. A voucher that can no longer be redeemed is not sold either. */
    public long lastsUntilMillis() {
        return Math.min(
                endsAt == null ? NEVER : endsAt.toEpochMilli(), validUntil == null ? NEVER : validUntil.toEpochMilli());
    }

    /** The same terms, published and at another time. A draw takes entries from now until then. */
    public SaleTerms rehearsedAt(Instant start) {
        Duration shift = Duration.between(startsAt, start);
        return new SaleTerms(
                productId,
                kind,
                mode,
                title,
                subtitle,
                rules,
                imageUrl,
                shopId,
                price,
                listPrice,
                faceValue,
                currency,
                null,
                start,
                shifted(endsAt, shift),
                shifted(validUntil, shift),
                false,
                waitlist,
                maxQuantity,
                onePerBuyer,
                allowRebuy,
                requiredScope,
                buyerRefunds,
                paymentWindowSeconds,
                paymentGraceSeconds,
                holdExpiry,
                maxClaimsPerSecond,
                burst);
    }

    private static @Nullable Instant shifted(@Nullable Instant time, Duration shift) {
        return time == null
                ? null
                : Instant.ofEpochMilli(Math.min(time.plus(shift).toEpochMilli(), NEVER));
    }
}
