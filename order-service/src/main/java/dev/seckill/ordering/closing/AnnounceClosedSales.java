package dev.seckill.ordering.closing;

import dev.seckill.common.feed.SaleSnapshot;
import dev.seckill.common.loop.Loops;
import dev.seckill.common.message.Event;
import dev.seckill.common.message.SaleClosed;
import dev.seckill.common.time.Now;
import dev.seckill.ordering.ledger.SaleRow;
import dev.seckill.ordering.ledger.SaleRows;
import dev.seckill.ordering.outbox.EventOutbox;
import dev.seckill.ordering.shard.DatabaseId;
import dev.seckill.ordering.shard.Shards;
import dev.seckill.ordering.shard.Transaction;
import java.time.Duration;
import java.util.List;
import org.springframework.stereotype.Component;

/** Tells the shop, once, how an ended sale came out, when its last unpaid order has been paid or freed. */
@Component
class AnnounceClosedSales {
    private final Shards shards;
    private final EventOutbox outbox;

    AnnounceClosedSales(Shards shards, EventOutbox outbox, Loops loops) {
        this.shards = shards;
        this.outbox = outbox;
        shards.databases()
                .forEach(database -> loops.every(Duration.ofSeconds(2), "closing-" + database, () -> look(database)));
    }

    private void look(DatabaseId database) {
        List<SaleRow> settled = shards.read(database, tx -> {
            ClosingRows rows = tx.rows(ClosingRows.class);
            return rows.due().stream()
                    .filter(sale -> !rows.awaitsPayments(sale.shardTable(), sale.id()))
                    .toList();
        });
        settled.forEach(sale -> shards.write(database, tx -> announce(tx, sale.id())));
    }

    private boolean announce(Transaction tx, String saleId) {
        boolean first = tx.rows(ClosingRows.class).end(saleId) == 1;
        if (first) {
            SaleRow sale = tx.rows(SaleRows.class).find(saleId).orElseThrow();
            Integer unsold = sale.stock() == SaleSnapshot.UNLIMITED ? null : sale.stock() - sale.allocated();
            // With the version, because a sale can be rehearsed many times under one id.
            String eventId = saleId + "-closed-" + sale.version();
            outbox.add(
                    tx,
                    List.of(new SaleClosed(
                            Event.VERSION,
                            eventId,
                            SaleClosed.TYPE,
                            Now.instant(),
                            saleId,
                            sale.productId(),
                            sale.allocated(),
                            unsold)));
        }
        return first;
    }
}
