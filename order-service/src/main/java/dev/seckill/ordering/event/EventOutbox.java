package dev.seckill.ordering.event;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.seckill.common.json.Json;
import dev.seckill.common.message.Event;
import dev.seckill.common.message.OrderEvent;
import dev.seckill.common.message.RefundDue;
import dev.seckill.common.scheduling.BackgroundWorker;
import dev.seckill.common.scheduling.BackgroundWorkers;
import dev.seckill.common.trace.TracedBatch;
import dev.seckill.common.trace.Tracing;
import dev.seckill.kafka.KafkaPublisher;
import dev.seckill.ordering.event.OutboxMapper.EventRow;
import dev.seckill.ordering.shard.BatchWriter;
import dev.seckill.ordering.shard.DatabaseId;
import dev.seckill.ordering.shard.OrderDatabases;
import dev.seckill.ordering.shard.Workload;
import dev.seckill.ordering.trace.OrderTraces;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanKind;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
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
    private final Tracing tracing;
    private final OrderTraces traces;

    EventOutbox(
            OrderDatabases databases,
            KafkaPublisher publisher,
            BackgroundWorkers workers,
            BatchWriter batchWriter,
            OutboxMapper outboxMapper,
            EventLog log,
            Tracing tracing,
            OrderTraces traces) {
        this.tracing = tracing;
        this.traces = traces;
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
        batchWriter.write("INSERT INTO event_outbox (sale_id, body, trace) VALUES (?, ?, ?)", events, event ->
                new @Nullable Object[] {event.saleId(), Json.write(event), traceOf(event)});
        OrderDatabases.afterCommit(requireNonNull(relays.get(databases.current()))::wake);
    }

    private @Nullable String traceOf(Event event) {
        return Tracing.traceparentOf(
                switch (event) {
                    case OrderEvent changed -> traces.of(changed.orderId());
                    case RefundDue due -> traces.of(due.orderId());
                    default -> Span.getInvalid();
                });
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
            TracedBatch traced = tracing.batch("publish the event", SpanKind.PRODUCER);
            Map<String, String> traceparents = new HashMap<>();
            for (EventRow event : events) {
                Optional.ofNullable(Tracing.traceparentOf(traced.add(event.trace())))
                        .ifPresent(traceparent -> traceparents.put(event.body(), traceparent));
            }
            publisher.send(log.append(databases.current(), events, traceparents));
            traced.end();
            outboxMapper.delete(events);
        }
        return events.size();
    }
}
