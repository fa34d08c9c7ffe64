package dev.seckill.ordering.reconcile;

import dev.seckill.common.caller.Caller;
import dev.seckill.common.id.SaleRef;
import dev.seckill.common.ledger.DrawLedgerApi;
import dev.seckill.common.web.CalledBy;
import dev.seckill.ordering.line.Entry;
import dev.seckill.ordering.line.LineRepository;
import dev.seckill.ordering.sale.SaleMapper;
import dev.seckill.ordering.shard.DatabaseId;
import dev.seckill.ordering.shard.OrderDatabases;
import dev.seckill.ordering.shard.Workload;
import java.util.List;
import org.springframework.web.bind.annotation.RestController;

/** Serves the ledger's part of a draw with a beacon. */
@RestController
@CalledBy(Caller.Kind.SERVICE)
class DrawLedgerController implements DrawLedgerApi {
    private final OrderDatabases databases;
    private final LineRepository lines;
    private final SaleMapper saleMapper;

    DrawLedgerController(OrderDatabases databases, LineRepository lines, SaleMapper saleMapper) {
        this.databases = databases;
        this.lines = lines;
        this.saleMapper = saleMapper;
    }

    @Override
    public void closeEntries(SaleRef sale, long version) {
        databases.write(Workload.RECONCILER, DatabaseId.of(sale), () -> {
            saleMapper.closeEntries(sale.id(), version);
            return sale;
        });
    }

    @Override
    public Progress reorder(Reordering step) {
        List<Entry> page = databases.write(
                Workload.RECONCILER,
                DatabaseId.of(step.sale()),
                () -> saleMapper
                        .lock(step.sale().id())
                        .filter(sale -> sale.version() == step.version() && sale.drawsAt() != null)
                        .map(sale -> lines.reorder(sale.id(), step.key(), step.afterBuyerId()))
                        .orElse(List.of()));
        return new Progress(page.isEmpty() ? null : page.getLast().buyerId());
    }
}
