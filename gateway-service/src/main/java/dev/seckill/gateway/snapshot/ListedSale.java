package dev.seckill.gateway.snapshot;

import com.google.common.collect.Lists;
import dev.seckill.common.feed.ArchivedSale;
import dev.seckill.common.feed.SaleSnapshot;
import dev.seckill.common.feed.SaleState;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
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

    /** Takes sales that are in list order, and returns those that follow the given one in that direction, or all of them. */
    static <T> Stream<T> beyond(
            List<T> sales, Function<T, ListedSale> placeOf, @Nullable ListedSale from, boolean earliestFirst) {
        List<T> rest = sales;
        if (from != null) {
            int found = Collections.binarySearch(Lists.transform(sales, placeOf::apply), from, LATEST_FIRST);
            rest = earliestFirst
                    ? sales.subList(0, found < 0 ? -found - 1 : found)
                    : sales.subList(found < 0 ? -found - 1 : found + 1, sales.size());
        }
        return (earliestFirst ? Lists.reverse(rest) : rest).stream();
    }

    public SaleState stateAt(long nowMillis) {
        return cached == null
                ? SaleState.ENDED
                : cached.snapshot().stateAt(nowMillis, cached.stock().isSoldOut());
    }
}
