package dev.seckill.ordering.event;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.seckill.common.json.Json;
import dev.seckill.common.message.Event;
import dev.seckill.common.scheduling.BackgroundWorker;
import dev.seckill.common.scheduling.BackgroundWorkers;
import dev.seckill.ordering.event.OutboxMapper.EventRow;
import dev.seckill.ordering.kafka.KafkaPublisher;
import dev.seckill.ordering.shard.BatchWriter;
import dev.seckill.ordering.shard.DatabaseId;
import dev.seckill.ordering.shard.OrderDatabases;
import dev.seckill.ordering.shard.Workload;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.springframework.stereotype.Component;

/**
 * A transactional outbox. It stores events with the change that they report, and publishes them to Kafka after the
 * commit, in order and at least once.
 */
@Component
public class EventOutbox {
    /** Polling finds the events that a dead instance left behind. An instance publishes its own events at once. */
    private static final Duration POLL_INTERVAL = Duration.ofMillis(500);

    /**
     * A pass costs about the same for one event as for a hundred, so under load the outbox waits for events to
     * accumulate.
     */
    private static final Duration COLLECT = Duration.ofMillis(100);

    private static final int EVENTS_PER_TRANSACTION = 500;

    private final OrderDatabases databases;
    private final KafkaPublisher publisher;
    private final Map<DatabaseId, BackgroundWorker> relays;
    private final BatchWriter batchWriter;
    private final OutboxMapper outboxMapper;
    private final EventLog log;

    EventOutbox(
            OrderDatabases databases,
            KafkaPublisher publisher,
            BackgroundWorkers workers,
            BatchWriter batchWriter,
            OutboxMapper outboxMapper,
            EventLog log) {
        this.log = log;
        this.databases = databases;
        this.publisher = publisher;
        this.batchWriter = batchWriter;
        this.outboxMapper = outboxMapper;
        this.relays = Maps.toMap(
                databases.databases(),
                database -> workers.add(POLL_INTERVAL, "events-" + database, () -> relay(database))
                        .withFinalRunOnStop());
    }

    public void add(List<? extends Event> events) {
        batchWriter.write("INSERT INTO event_outbox (sale_id, body) VALUES (?, ?)", events, event ->
                new Object[] {event.saleId(), Json.write(event)});

        OrderDatabases.afterCommit(requireNonNull(relays.get(databases.current()))::wake);
    }

    private void relay(DatabaseId database) {
        while (databases.read(Workload.BACKGROUND, database, () -> outboxMapper.any())) {
            if (databases.write(Workload.BACKGROUND, database, this::relayBatch) < EVENTS_PER_TRANSACTION) {
                Uninterruptibles.sleepUninterruptibly(COLLECT);
                return;
            }
        }
    }

    private int relayBatch() {
        outboxMapper.lockRelay();
        List<EventRow> events = outboxMapper.oldest(EVENTS_PER_TRANSACTION);
        if (!events.isEmpty()) {
            publisher.send(log.append(databases.current(), events));
            outboxMapper.delete(events);
        }
        return events.size();
    }
}
