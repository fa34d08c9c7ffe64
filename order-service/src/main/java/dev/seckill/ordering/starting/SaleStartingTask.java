package dev.seckill.ordering.starting;

import static java.util.Objects.requireNonNull;

import dev.seckill.common.message.Event;
import dev.seckill.common.message.SaleStarting;
import dev.seckill.ordering.event.EventOutbox;
import dev.seckill.ordering.sale.SaleMapper;
import dev.seckill.ordering.sale.SaleRow;
import dev.seckill.ordering.shard.DatabaseId;
import dev.seckill.ordering.shard.OrderDatabases;
import dev.seckill.ordering.shard.PerDatabaseTask;
import dev.seckill.ordering.shard.Workload;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.springframework.stereotype.Component;

/** Publishes one event shortly before a published sale's first start, or at once if it is published later than that. */
@Component
class SaleStartingTask implements PerDatabaseTask {

    private static final Duration LEAD = Duration.ofMinutes(5);
    private static final int SALES_PER_RUN = 500;

    private final OrderDatabases databases;
    private final EventOutbox outbox;
    private final Clock clock;
    private final SaleStartingMapper startingMapper;
    private final SaleMapper saleMapper;

    SaleStartingTask(
            OrderDatabases databases,
            EventOutbox outbox,
            Clock clock,
            SaleStartingMapper startingMapper,
            SaleMapper saleMapper) {
        this.databases = databases;
        this.outbox = outbox;
        this.clock = clock;
        this.startingMapper = startingMapper;
        this.saleMapper = saleMapper;
    }

    @Override
    public Duration delay() {
        return Duration.ofSeconds(1);
    }

    @Override
    public void run(DatabaseId database) {
        Instant now = clock.instant();
        List<String> due = databases.read(
                Workload.BACKGROUND, database, () -> startingMapper.due(now, now.plus(LEAD), SALES_PER_RUN));
        if (!due.isEmpty()) {
            databases.write(Workload.BACKGROUND, database, () -> announce(due, now));
        }
    }

    private int announce(List<String> saleIds, Instant now) {
        List<SaleStarting> events = new ArrayList<>();
        for (SaleRow sale : saleMapper.lockAll(saleIds)) {
            if (startingMapper.markAnnounced(sale.id(), now.plus(LEAD)) == 1) {
                // The id includes the version, because a sale can be rehearsed many times under one sale id.
                events.add(new SaleStarting(
                        Event.VERSION,
                        sale.id() + "-starting-" + sale.version(),
                        SaleStarting.TYPE,
                        now,
                        sale.id(),
                        sale.productId(),
                        sale.variant(),
                        sale.campaignId(),
                        requireNonNull(sale.startsAt()),
                        requireNonNull(sale.firstStart())));
            }
        }
        outbox.add(events);
        return events.size();
    }
}
