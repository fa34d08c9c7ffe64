package dev.seckill.ordering.sale;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.seckill.common.id.Lane;
import dev.seckill.common.id.SaleIds;
import dev.seckill.common.id.SaleRef;
import dev.seckill.common.problem.ErrorCode;
import dev.seckill.common.problem.Problem;
import dev.seckill.ordering.shard.OrderDatabases;
import dev.seckill.ordering.shard.Workload;
import java.util.Map;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** Finds a sale's shard from its id alone. */
@Component
public class SaleDirectory {
    private static final int REMEMBERED_MAX = 10_000;

    private final OrderDatabases databases;
    private final SaleMapper saleMapper;
    private final Cache<Map.Entry<Lane, String>, SaleRef> found =
            CacheBuilder.newBuilder().maximumSize(REMEMBERED_MAX).build();

    SaleDirectory(OrderDatabases databases, SaleMapper saleMapper) {
        this.databases = databases;
        this.saleMapper = saleMapper;
    }

    public SaleRef find(Workload workload, Lane lane, String saleId) {
        var key = Map.entry(lane, saleId);
        SaleRef sale = found.getIfPresent(key);
        if (sale == null) {
            sale = search(workload, lane, saleId)
                    .orElseThrow(() -> Problem.of(ErrorCode.SALE_NOT_FOUND).toException());
            found.put(key, sale);
        }
        return sale;
    }

    private Optional<SaleRef> search(Workload workload, Lane lane, String saleId) {
        return SaleIds.isWellFormed(saleId)
                ? databases.search(
                        workload, lane, () -> saleMapper.find(saleId).map(row -> row.refIn(databases.current())))
                : Optional.empty();
    }
}
