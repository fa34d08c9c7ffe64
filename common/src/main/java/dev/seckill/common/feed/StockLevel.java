package dev.seckill.common.feed;

/**
 * The units of a sale that nobody holds.
 *
 * @param holdersMark changes whenever a buyer is added to the holders
 */
public record StockLevel(String saleId, int remaining, String holdersMark, boolean anyoneWaits) implements FeedEntry {
    static final String PREFIX = "stock:";

    public static String nameOf(String saleId) {
        return PREFIX + saleId;
    }

    @Override
    public String name() {
        return nameOf(saleId);
    }
}
