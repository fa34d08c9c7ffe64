package dev.seckill.ordering.query.index;

import static java.util.Objects.requireNonNull;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.seckill.common.id.Lane;
import dev.seckill.ordering.line.EntryMapper;
import dev.seckill.ordering.order.OrderMapper;
import dev.seckill.ordering.sale.SaleMapper;
import dev.seckill.ordering.sale.SaleRow;
import dev.seckill.ordering.shard.DatabaseId;
import dev.seckill.ordering.shard.OrderDatabases;
import dev.seckill.ordering.shard.Workload;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentMap;
import java.util.function.Function;
import org.springframework.stereotype.Component;

/**
 * Caches the indexes of the sales that buyers read, within a memory limit. Reads of a sale without one query the
 * ledger.
 */
@Component
public class SaleIndexCache {
    /** This is just under the size at which a hash table of 2^21 slots would double. */
    private static final int BUYERS_PER_INDEX_MAX = 1_500_000;

    private static final Map<Lane, Integer> BUYERS_MAX = Map.of(Lane.REAL, 3_100_000, Lane.SHADOW, 1_600_000);

    /** The cache weight of an empty index, measured in buyers. */
    private static final int OVERHEAD = 100;

    private static final Duration KEPT_UNUSED = Duration.ofMinutes(10);
    private static final Duration WAIT_FOR_A_PAGE = Duration.ofSeconds(1);

    private final OrderDatabases databases;
    private final EntryMapper entryMapper;
    private final OrderMapper orderMapper;
    private final SaleMapper saleMapper;
    private final Map<Lane, Cache<Key, SaleIndex>> indexes = Lane.each(lane -> CacheBuilder.newBuilder()
            .concurrencyLevel(1)
            .maximumWeight(requireNonNull(BUYERS_MAX.get(lane)))
            .<Key, SaleIndex>weigher((key, index) -> OVERHEAD + index.size())
            .expireAfterAccess(KEPT_UNUSED)
            .build());

    private record Key(Class<?> type, String saleId) {}

    SaleIndexCache(OrderDatabases databases, EntryMapper entryMapper, OrderMapper orderMapper, SaleMapper saleMapper) {
        this.databases = databases;
        this.entryMapper = entryMapper;
        this.orderMapper = orderMapper;
        this.saleMapper = saleMapper;
    }

    /** Returns the buyer index, or empty until it has caught up with the given row. Each call loads a little more. */
    public Optional<BuyerIndex> buyersOf(DatabaseId database, SaleRow sale) {
        return covering(database, sale, BuyerIndex.class, row -> new BuyerIndex(row, orderMapper, saleMapper));
    }

    /** Returns the line index, or empty until it has caught up with the given row. Each call loads a little more. */
    public Optional<LineIndex> lineOf(DatabaseId database, SaleRow sale) {
        return covering(database, sale, LineIndex.class, row -> new LineIndex(row, entryMapper));
    }

    private <I extends SaleIndex> Optional<I> covering(
            DatabaseId database, SaleRow sale, Class<I> type, Function<SaleRow, I> empty) {
        ConcurrentMap<Key, SaleIndex> known =
                requireNonNull(indexes.get(database.lane())).asMap();
        var key = new Key(type, sale.id());
        SaleIndex index = known.get(key);
        if (index == null || !index.isFor(sale)) {
            index = known.compute(key, (same, found) -> found != null && found.isFor(sale) ? found : empty.apply(sale));
        }
        if (!index.covers(sale) && index.size() < BUYERS_PER_INDEX_MAX) {
            loadMore(database, sale, index);
            // The index is put again because the cache computes an entry's weight only when it is put.
            known.replace(key, index, index);
        }
        return index.covers(sale) ? Optional.of(type.cast(index)) : Optional.empty();
    }

    private void loadMore(DatabaseId database, SaleRow sale, SaleIndex index) {
        if (Uninterruptibles.tryLockUninterruptibly(index.loading, WAIT_FOR_A_PAGE)) {
            try {
                if (!index.covers(sale)) {
                    databases.read(Workload.READS, database, () -> {
                        index.loadMore(sale);
                        return index;
                    });
                }
            } finally {
                index.loading.unlock();
            }
        }
    }
}
