package dev.seckill.common.feed;

/** A Bloom filter of a sold-out sale's holders. It is good only while its mark is that of the {@link StockLevel}. */
public record HolderFilter(String saleId, String holdersMark, String filter) implements FeedEntry {
    static final String PREFIX = "holders:";

    /** Its mark is that of no stock level. */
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
