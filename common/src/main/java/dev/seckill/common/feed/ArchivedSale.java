package dev.seckill.common.feed;

import dev.seckill.common.sale.Window;
import org.jspecify.annotations.Nullable;

/** All that a gateway keeps of a sale that closed long ago: enough to list it, and to refuse a claim on it. */
public record ArchivedSale(
        String id, long version, long startMillis, @Nullable String campaignId, Visibility visibility) {

    /** Where the seckill service answers a list of ids with those sales. */
    public static final String PATH = "/internal/archived-sales";

    public enum Visibility {
        LISTED,
        DRAFT,
        PURGED
    }

    public static ArchivedSale of(SaleSnapshot sale) {
        Window window = sale.terms().window();
        return new ArchivedSale(
                sale.ref().id(),
                sale.version(),
                window.startsAt().toEpochMilli(),
                sale.ref().campaignId(),
                sale.position() == SaleSnapshot.OperatorState.PURGED
                        ? Visibility.PURGED
                        : window.draft() ? Visibility.DRAFT : Visibility.LISTED);
    }
}
