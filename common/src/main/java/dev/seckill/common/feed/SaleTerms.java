package dev.seckill.common.feed;

import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** What the operator says of a sale, apart from its stock. The catalogue stores it as JSON. */
public record SaleTerms(
        String productId,
        String title,
        @Nullable String subtitle,
        @Nullable String rules,
        @Nullable String imageUrl,
        @Nullable String shopId,
        long price,
        @Nullable Long listPrice,
        String currency,
        Instant startsAt,
        Instant endsAt,
        int maxQuantity,
        boolean allowRebuy,
        int paymentWindowSeconds,
        int paymentGraceSeconds,
        int maxClaimsPerSecond,
        int burst) {
    /** The same terms at another time. */
    public SaleTerms startingAt(Instant start) {
        return new SaleTerms(
                productId,
                title,
                subtitle,
                rules,
                imageUrl,
                shopId,
                price,
                listPrice,
                currency,
                start,
                start.plus(Duration.between(startsAt, endsAt)),
                maxQuantity,
                allowRebuy,
                paymentWindowSeconds,
                paymentGraceSeconds,
                maxClaimsPerSecond,
                burst);
    }
}
