package dev.seckill.ordering.query;

import dev.seckill.common.order.BuyerRead;
import dev.seckill.ordering.order.Order;
import dev.seckill.ordering.query.index.BuyerIndex;
import dev.seckill.ordering.sale.SaleRow;
import java.util.List;
import java.util.Optional;

/**
 * What Redis holds about a buyer in their home bucket, together with that bucket's state.
 *
 * @param entry the buyer's entry in the format of {@link BucketKeys#entries}, or an empty string
 * @param claims the claims that the buyer's holds show, whether or not they have been written since
 * @param openInEpoch the bucket's epoch, or 0 while the bucket is missing or being rebuilt
 * @param bucketHasHolds false if Redis has lost the holds, so that it cannot show a claim which is still queued
 */
record BuyerInRedis(
        BuyerRead read, String entry, boolean hasHold, List<Order> claims, long openInEpoch, boolean bucketHasHolds) {
    /** Returns false only if both the bucket and the index are complete, and neither has an order of this buyer. */
    boolean mayHaveAnOrder(SaleRow sale, Optional<BuyerIndex> index) {
        boolean bucketIsComplete =
                sale.isClosed() || (bucketHasHolds && openInEpoch != 0 && openInEpoch == sale.epoch());
        return hasHold || !bucketIsComplete || index.isEmpty() || index.get().contains(read.buyerId());
    }

    /** Returns the claim whose id the read asks for, if the read is of a single order. */
    Optional<Order> claimAskedFor() {
        return claims.stream().filter(claim -> claim.id().equals(read.id())).findFirst();
    }
}
