package dev.seckill.common.id;

import java.util.regex.Pattern;

/**
 * Where a campaign lives. Its sales share one order database, and one set of buckets' hash tags, so that a limit across them can
 * be decided in one transaction and in one script. None of it changes once the campaign exists.
 */
public record CampaignRef(Lane lane, String id, int database, int buckets) {

    private static final Pattern ID = Pattern.compile("c[0-9a-z]{7}");

    public static String nextId() {
        return "c" + RandomText.lowerCase(7);
    }

    public static boolean isWellFormed(String id) {
        return ID.matcher(id).matches();
    }

    /** Returns the place of a new sale. Its table still depends on its product. */
    public SaleRef place(String saleId, String productId) {
        return new SaleRef(
                lane, saleId, new Shard(database, Shard.forProduct(productId, 1).table()), buckets, id);
    }

    /** The bucket that is this buyer's home in every sale of the campaign. */
    public int homeBucket(String buyerId) {
        return StableHash.of(buyerId, buckets);
    }

    @Override
    public String toString() {
        return lane.label() + " campaign " + id;
    }
}
