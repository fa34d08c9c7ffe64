package dev.seckill.selling.feed;

import static java.util.Objects.requireNonNull;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.seckill.common.feed.SaleSnapshot;
import dev.seckill.common.id.Lane;
import dev.seckill.common.id.SaleRef;
import dev.seckill.selling.sale.Sale;
import dev.seckill.selling.sale.Sales;
import java.util.Map;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** Finds a sale's buckets and shard from its id. It asks MySQL last, so that claims go on while that is down. */
@Component
public class Placements {
    private static final int REMEMBERED_MAX = 10_000;

    private final Feed feed;
    private final Sales sales;
    private final Map<Lane, Cache<String, SaleRef>> known = Lane.each(
            lane -> CacheBuilder.newBuilder().maximumSize(REMEMBERED_MAX).build());

    Placements(Feed feed, Sales sales) {
        this.feed = feed;
        this.sales = sales;
    }

    public Optional<SaleRef> find(Lane lane, String saleId) {
        Cache<String, SaleRef> cache = requireNonNull(known.get(lane));
        return Optional.ofNullable(cache.getIfPresent(saleId)).or(() -> {
            Optional<SaleRef> found = feed.read(lane, SaleSnapshot.nameOf(saleId), SaleSnapshot.class)
                    .map(SaleSnapshot::ref)
                    .or(() -> sales.find(lane, saleId).map(Sale::ref));
            found.ifPresent(sale -> cache.put(saleId, sale));
            return found;
        });
    }
}
