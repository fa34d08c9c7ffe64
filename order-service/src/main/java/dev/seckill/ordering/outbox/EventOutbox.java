package dev.seckill.ordering.outbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.seckill.common.json.Json;
import dev.seckill.common.loop.Loop;
import dev.seckill.common.loop.Loops;
import dev.seckill.common.message.Event;
import dev.seckill.common.message.Topics;
import dev.seckill.ordering.messaging.Publisher;
import dev.seckill.ordering.outbox.EventRows.EventRow;
import dev.seckill.ordering.shard.DatabaseId;
import dev.seckill.ordering.shard.Shards;
import dev.seckill.ordering.shard.Transaction;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.springframework.stereotype.Component;

/** Stores events with the change that they report, and passes them to Kafka afterwards: at least once, never early. */
@Component
public class EventOutbox {
    /** How soon the events of an instance that died are found. An instance's own go at once. */
    private static final Duration POLL_INTERVAL = Duration.ofMillis(500);

    private static final int EVENTS_PER_TRANSACTION = 500;

    private final Shards shards;
    private final Publisher publisher;
    private final Map<DatabaseId, Loop> relays;

    EventOutbox(Shards shards, Publisher publisher, Loops loops) {
        this.shards = shards;
        this.publisher = publisher;
        this.relays = Maps.toMap(
                shards.databases(),
                database -> loops.every(POLL_INTERVAL, "events-" + database, () -> relay(database))
                        .withLastPassOnStop());
    }

    public void add(Transaction tx, List<? extends Event> events) {
        tx.rows(EventRows.class)
                .add(events.stream()
                        .map(event -> new EventRow(0, event.saleId(), Json.write(event)))
                        .toList());
        tx.afterCommit(requireNonNull(relays.get(tx.database()))::wake);
    }

    private void relay(DatabaseId database) {
        int sent;
        do {
            sent = shards.write(database, this::relayBatch);
        } while (sent == EVENTS_PER_TRANSACTION);
    }

    private int relayBatch(Transaction tx) {
        EventRows rows = tx.rows(EventRows.class);
        List<EventRow> events = rows.lockOldest(EVENTS_PER_TRANSACTION);
        if (!events.isEmpty()) {
            String topic = Topics.orderEvents(tx.database().lane());
            publisher.send(events.stream()
                    .map(event -> new ProducerRecord<>(
                            topic, event.saleId(), event.body().getBytes(UTF_8)))
                    .toList());
            rows.delete(events);
        }
        return events.size();
    }
}
