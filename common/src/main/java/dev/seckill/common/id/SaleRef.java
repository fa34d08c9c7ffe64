package dev.seckill.common.id;

import static com.google.common.base.Preconditions.checkArgument;

/** Where a sale lives in the ledger and in Redis. None of it changes once the sale exists. */
public record SaleRef(Lane lane, String id, Shard shard, int buckets) {
    public static final int BUCKETS_MAX = 64;

    public SaleRef {
        checkArgument(buckets >= 1 && buckets <= BUCKETS_MAX, "%s buckets", buckets);
    }

    /** The one bucket that records this buyer's hold. */
    public int homeBucket(String buyerId) {
        return StableHash.of(buyerId, buckets);
    }

    @Override
    public String toString() {
        return lane.label() + " sale " + id;
    }
}
