package dev.seckill.common.sale;

import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * When a sale is on.
 *
 * @param entriesOpenAt when a draw begins to take entries, or null for at once
 * @param endsAt null for an ordinary voucher that is on sale until further notice
 * @param validUntil when a voucher can no longer be redeemed
 * @param draft whether the sale is still hidden from buyers
 */
public record Window(
        @Nullable Instant entriesOpenAt,
        Instant startsAt,
        @Nullable Instant endsAt,
        @Nullable Instant validUntil,
        boolean draft) {
    /** This is later than any time that a request may name, and still exact in Lua. */
    public static final long NEVER = Instant.parse("9999-01-01T00:00:00Z").toEpochMilli();

    /** Returns when selling stops. A voucher that can no longer be redeemed is not sold either. */
    public long lastsUntilMillis() {
        return Math.min(
                endsAt == null ? NEVER : endsAt.toEpochMilli(), validUntil == null ? NEVER : validUntil.toEpochMilli());
    }

    /** Returns a published window of the same length that starts at that time, and takes entries until then. */
    Window movedTo(Instant start) {
        Duration shift = Duration.between(startsAt, start);
        return new Window(null, start, shifted(endsAt, shift), shifted(validUntil, shift), false);
    }

    private static @Nullable Instant shifted(@Nullable Instant time, Duration shift) {
        return time == null
                ? null
                : Instant.ofEpochMilli(Math.min(time.plus(shift).toEpochMilli(), NEVER));
    }
}
