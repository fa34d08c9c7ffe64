package dev.seckill.ordering.ledger;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.seckill.common.id.Lane;
import dev.seckill.common.id.SaleIds;
import dev.seckill.common.id.SaleRef;
import dev.seckill.common.problem.Code;
import dev.seckill.common.problem.Problem;
import dev.seckill.ordering.shard.Shards;
import java.util.Map;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** Finds a sale's shard from its id alone. */
@Component
public class SaleDirectory {
    private static final int REMEMBERED_MAX = 10_000;

    private final Shards shards;
    private final Cache<Map.Entry<Lane, String>, SaleRef> found =
            CacheBuilder.newBuilder().maximumSize(REMEMBERED_MAX).build();

    SaleDirectory(Shards shards) {
        this.shards = shards;
    }

    public SaleRef find(Lane lane, String saleId) {
        var key = Map.entry(lane, saleId);
        SaleRef sale = found.getIfPresent(key);
        if (sale == null) {
            sale = search(lane, saleId)
                    .orElseThrow(() -> Problem.of(Code.SALE_NOT_FOUND).raise());
            found.put(key, sale);
        }
        return sale;
    }

    private Optional<SaleRef> search(Lane lane, String saleId) {
        return SaleIds.isWellFormed(saleId)
                ? shards.search(lane, tx -> tx.rows(SaleRows.class).find(saleId).map(row -> row.refIn(tx.database())))
                : Optional.empty();
    }
}
