package dev.seckill.common.redis;

import static java.util.Objects.requireNonNullElse;

import dev.seckill.common.id.CampaignRef;
import dev.seckill.common.id.Lane;
import dev.seckill.common.id.SaleRef;
import dev.seckill.common.id.StableHash;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The keys of one bucket of a sale, all in one cluster slot.
 *
 * @param stock a hash of the bucket's units and its copy of the sale's terms
 * @param holds a hash from each claimant's name to their {@link Hold}
 * @param deferred a hash of the releases that came during a rebuild
 * @param outbox a stream of accepted claims, shared by every bucket on the same tag
 * @param allowances a sorted set of live orders, shared by this bucket of every sale of a campaign; null without a campaign
 */
public record BucketKeys(
        String stock,
        String holds,
        String deferred,
        String outbox,
        @Nullable String allowances) {
    /**
     * Hash tags whose slots are spread evenly over a Redis Cluster. Neighbours in this list are far apart, so that a
     * sale's buckets land on different nodes.
     */
    private static final List<String> TAGS = List.of(
            "t337", "t417", "t777", "t401", "t117", "t261", "t557", "t981", "t227", "t151", "t667", "t511", "t451",
            "t371", "t447", "t891");

    public static BucketKeys of(SaleRef sale, int bucket) {
        Objects.checkIndex(bucket, sale.buckets());
        String prefix = prefix(sale.lane(), requireNonNullElse(sale.campaignId(), sale.id()), bucket);
        String stock = prefix + "sale:" + sale.id() + ":" + bucket;
        return new BucketKeys(
                stock,
                stock + ":holds",
                stock + ":deferred",
                prefix + "outbox",
                sale.campaign().map(campaign -> allowances(campaign, bucket)).orElse(null));
    }

    public static String allowances(CampaignRef campaign, int bucket) {
        return prefix(campaign.lane(), campaign.id(), bucket) + "campaign:" + campaign.id() + ":" + bucket;
    }

    public static String outbox(CampaignRef campaign, int bucket) {
        return prefix(campaign.lane(), campaign.id(), bucket) + "outbox";
    }

    public static BucketKeys home(SaleRef sale, String buyerId) {
        return of(sale, sale.homeBucket(buyerId));
    }

    public static List<String> outboxes(Lane lane) {
        return TAGS.stream().map(tag -> prefix(lane, tag) + "outbox").toList();
    }

    /**
     * A sorted set that lists each buyer's holds, in a sale that allows one order for each idempotency key. A member is
     * the buyer's id, a line break, the order's id and the key.
     */
    public String keyedClaims() {
        return stock + ":keyed";
    }

    /**
     * Returns the key of a hash with the status of buyers' entries since the last rebuild, which may not have reached
     * the ledger yet: {@code WAITING}, {@code LEFT}, {@code PASSED_OVER} or {@code WON|orderId}.
     */
    public String entries() {
        return stock + ":entries";
    }

    /** Returns the key of a hash from a hold's name to the number of orders that came after its first. */
    public String rebuys() {
        return stock + ":rebuys";
    }

    /** Returns every key, in the order in which the claim script takes them. */
    public List<String> all() {
        return Stream.of(stock, holds, deferred, outbox, keyedClaims(), entries(), rebuys(), allowances)
                .filter(Objects::nonNull)
                .toList();
    }

    private static String prefix(Lane lane, String placedBy, int bucket) {
        return prefix(lane, TAGS.get((StableHash.of(placedBy, TAGS.size()) + bucket) % TAGS.size()));
    }

    private static String prefix(Lane lane, String tag) {
        return "seckill:" + lane.label() + ":{" + tag + "}:";
    }
}
