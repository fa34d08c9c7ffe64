package dev.seckill.selling.snapshot;

import static java.util.Objects.requireNonNull;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.seckill.common.feed.SaleSnapshot;
import dev.seckill.common.id.Lane;
import dev.seckill.common.id.SaleRef;
import dev.seckill.selling.sale.Sale;
import dev.seckill.selling.sale.SaleService;
import java.util.Map;
import java.util.Optional;
import org.springframework.stereotype.Component;

/**
 * Finds a sale's buckets and shard from its id. It queries MySQL last, so that claims still work while MySQL is down.
 */
@Component
public class SaleLocator {
    private static final int REMEMBERED_MAX = 10_000;

    private final SnapshotFeed feed;
    private final SaleService sales;
    private final Map<Lane, Cache<String, SaleRef>> known = Lane.each(
            lane -> CacheBuilder.newBuilder().maximumSize(REMEMBERED_MAX).build());

    SaleLocator(SnapshotFeed feed, SaleService sales) {
        this.feed = feed;
        this.sales = sales;
    }

    /** Returns the cached location without querying any store, or empty if the sale has not been found before. */
    public Optional<SaleRef> remembered(Lane lane, String saleId) {
        return Optional.ofNullable(requireNonNull(known.get(lane)).getIfPresent(saleId));
    }

    public Optional<SaleRef> find(Lane lane, String saleId) {
        return remembered(lane, saleId).or(() -> {
            Optional<SaleRef> found = feed.read(lane, SaleSnapshot.nameOf(saleId), SaleSnapshot.class)
                    .map(SaleSnapshot::ref)
                    .or(() -> sales.find(lane, saleId).map(Sale::ref));
            found.ifPresent(sale -> requireNonNull(known.get(lane)).put(saleId, sale));
            return found;
        });
    }
}
