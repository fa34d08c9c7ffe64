package dev.seckill.gateway.snapshot;

import dev.seckill.common.feed.ArchivedSale;
import dev.seckill.common.feed.SaleSnapshot;
import dev.seckill.common.feed.SaleState;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/**
 * A sale's place in the public list.
 *
 * @param cached null if the sale is archived, and so has to be loaded
 */
public record ListedSale(
        String id,
        long version,
        long startMillis,
        @Nullable String campaignId,
        @Nullable CachedSale cached) {

    static final Comparator<ListedSale> LATEST_FIRST =
            Comparator.comparingLong(ListedSale::startMillis).reversed().thenComparing(ListedSale::id);

    static ListedSale of(CachedSale sale) {
        SaleSnapshot snapshot = sale.snapshot();
        return new ListedSale(
                sale.ref().id(),
                snapshot.version(),
                snapshot.terms().window().startsAt().toEpochMilli(),
                sale.ref().campaignId(),
                sale);
    }

    static ListedSale of(ArchivedSale sale) {
        return new ListedSale(sale.id(), sale.version(), sale.startMillis(), sale.campaignId(), null);
    }

    public SaleState stateAt(long nowMillis) {
        return cached == null
                ? SaleState.ENDED
                : cached.snapshot().stateAt(nowMillis, cached.stock().isSoldOut());
    }
}
