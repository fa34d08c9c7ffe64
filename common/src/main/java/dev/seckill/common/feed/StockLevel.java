package dev.seckill.common.feed;

import org.jspecify.annotations.Nullable;

/**
 * The units of a sale that nobody holds.
 *
 * @param holdersMark changes whenever a buyer is added to the holders
 * @param taken the units that buyers hold, or null from a seckill service that is too old to say. With the mark, it shows
 *     that a unit was freed even if an adjustment took that unit away at once.
 */
public record StockLevel(
        String saleId,
        int remaining,
        String holdersMark,
        boolean anyoneWaits,
        @Nullable Long taken) implements FeedEntry {
    static final String PREFIX = "stock:";

    public static String nameOf(String saleId) {
        return PREFIX + saleId;
    }

    @Override
    public String name() {
        return nameOf(saleId);
    }
}
