package dev.seckill.ordering.sale;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import dev.seckill.common.batch.ParallelGroups;
import dev.seckill.ordering.shard.DatabaseId;
import dev.seckill.ordering.shard.OrderDatabases;
import dev.seckill.ordering.shard.Workload;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Supplier;
import org.springframework.stereotype.Component;

/** Caches sales' rows briefly, so that heavy read traffic costs MySQL only a few statements a second. */
@Component
public class SaleRowCache {
    public static final Duration AGE_MAX = Duration.ofMillis(400);
    private static final int SALES_MAX = 10_000;

    private final OrderDatabases databases;
    private final SaleMapper saleMapper;

    private final LoadingCache<Key, Supplier<Optional<SaleRow>>> rows = CacheBuilder.newBuilder()
            .maximumSize(SALES_MAX)
            .expireAfterWrite(AGE_MAX)
            .build(CacheLoader.from(key -> ParallelGroups.start(() -> latest(key.database(), key.saleId()))));

    private record Key(DatabaseId database, String saleId) {}

    SaleRowCache(OrderDatabases databases, SaleMapper saleMapper) {
        this.databases = databases;
        this.saleMapper = saleMapper;
    }

    /** Returns the sale's recent row. A missing sale is never cached, because another instance may be adding it. */
    public Optional<SaleRow> recent(DatabaseId database, String saleId) {
        Optional<SaleRow> row = rows.getUnchecked(new Key(database, saleId)).get();
        if (row.isEmpty()) {
            forget(database, saleId);
        }
        return row;
    }

    public Optional<SaleRow> latest(DatabaseId database, String saleId) {
        return databases.has(database)
                ? databases.read(Workload.READS, database, () -> saleMapper.find(saleId))
                : Optional.empty();
    }

    /** Evicts the sale, so that an operator's change is visible at once on this instance. */
    public void forget(DatabaseId database, String saleId) {
        rows.invalidate(new Key(database, saleId));
    }
}
