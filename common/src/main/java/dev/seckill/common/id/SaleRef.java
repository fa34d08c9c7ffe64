package dev.seckill.common.id;

import static com.google.common.base.Preconditions.checkArgument;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Where a sale lives in the ledger and in Redis. None of it changes once the sale exists. */
public record SaleRef(
        Lane lane,
        String id,
        Shard shard,
        int buckets,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String campaignId) {
    public static final int BUCKETS_MAX = 64;

    public static final int BUCKETS_DEFAULT = 8;

    public SaleRef {
        checkArgument(buckets >= 1 && buckets <= BUCKETS_MAX, "%s buckets", buckets);
    }

    /** A sale that belongs to no campaign. */
    public SaleRef(Lane lane, String id, Shard shard, int buckets) {
        this(lane, id, shard, buckets, null);
    }

    public SaleRef in(Lane other) {
        return new SaleRef(other, id, shard, buckets, campaignId);
    }

    public Optional<CampaignRef> campaign() {
        return Optional.ofNullable(campaignId).map(known -> new CampaignRef(lane, known, shard.database(), buckets));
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
