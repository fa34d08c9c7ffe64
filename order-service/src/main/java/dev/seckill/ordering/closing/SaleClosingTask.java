package dev.seckill.ordering.closing;

import dev.seckill.common.feed.SaleSnapshot;
import dev.seckill.common.message.Event;
import dev.seckill.common.message.SaleClosed;
import dev.seckill.ordering.event.EventOutbox;
import dev.seckill.ordering.sale.SaleMapper;
import dev.seckill.ordering.sale.SaleRow;
import dev.seckill.ordering.shard.DatabaseId;
import dev.seckill.ordering.shard.OrderDatabases;
import dev.seckill.ordering.shard.PerDatabaseTask;
import dev.seckill.ordering.shard.Workload;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import org.springframework.stereotype.Component;

/** Publishes one event with an ended sale's final result, once its last unpaid order has been paid or freed. */
@Component
class SaleClosingTask implements PerDatabaseTask {
    private final OrderDatabases databases;
    private final EventOutbox outbox;
    private final Clock clock;
    private final SaleClosingMapper saleClosingMapper;
    private final SaleMapper saleMapper;

    SaleClosingTask(
            OrderDatabases databases,
            EventOutbox outbox,
            Clock clock,
            SaleClosingMapper saleClosingMapper,
            SaleMapper saleMapper) {
        this.databases = databases;
        this.outbox = outbox;
        this.clock = clock;
        this.saleClosingMapper = saleClosingMapper;
        this.saleMapper = saleMapper;
    }

    @Override
    public Duration delay() {
        return Duration.ofSeconds(2);
    }

    @Override
    public void run(DatabaseId database) {
        List<SaleRow> settled = databases.read(
                Workload.BACKGROUND,
                database,
                () -> saleClosingMapper.due().stream()
                        .filter(sale -> !saleClosingMapper.awaitsPayments(sale.shardTable(), sale.id()))
                        .toList());
        settled.forEach(sale -> databases.write(Workload.BACKGROUND, database, () -> announce(sale.id())));
    }

    private boolean announce(String saleId) {
        boolean first = saleClosingMapper.end(saleId, clock.instant()) == 1;
        if (first) {
            SaleRow sale = saleMapper.find(saleId).orElseThrow();
            Integer unsold = sale.stock() == SaleSnapshot.UNLIMITED ? null : sale.stock() - sale.allocated();
            // The id includes the version, because a sale can be rehearsed many times under one sale id.
            String eventId = saleId + "-closed-" + sale.version();
            outbox.add(List.of(new SaleClosed(
                    Event.VERSION,
                    eventId,
                    SaleClosed.TYPE,
                    clock.instant(),
                    saleId,
                    sale.productId(),
                    sale.allocated(),
                    unsold)));
        }
        return first;
    }
}
