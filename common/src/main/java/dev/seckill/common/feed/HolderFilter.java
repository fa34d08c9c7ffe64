package dev.seckill.common.feed;

/**
 * A Bloom filter of the buyers who hold units of a sold-out sale. It is valid only while its {@code holdersMark} equals
 * that of the sale's {@link StockLevel}.
 */
public record HolderFilter(String saleId, String holdersMark, String filter) implements FeedEntry {
    static final String PREFIX = "holders:";

    /** A filter that is never valid, which withdraws the one that was published before. */
    public static HolderFilter none(String saleId) {
        return new HolderFilter(saleId, "", "");
    }

    public static String nameOf(String saleId) {
        return PREFIX + saleId;
    }

    @Override
    public String name() {
        return nameOf(saleId);
    }
}
