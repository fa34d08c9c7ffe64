package dev.seckill.ordering.event;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.temporal.ChronoUnit.MICROS;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import com.google.common.collect.Streams;
import dev.seckill.common.trace.Tracing;
import dev.seckill.ordering.event.OutboxMapper.EventRow;
import dev.seckill.ordering.shard.BatchWriter;
import dev.seckill.ordering.shard.DatabaseId;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.springframework.stereotype.Component;

/** Keeps the events that leave the outbox, so that Kafka never has the only copy of one. */
@Component
class EventLog {
    private final BatchWriter batchWriter;
    private final OutboxMapper outboxMapper;
    private final EventProperties properties;
    private final Clock clock;

    EventLog(BatchWriter batchWriter, OutboxMapper outboxMapper, EventProperties properties, Clock clock) {
        this.batchWriter = batchWriter;
        this.outboxMapper = outboxMapper;
        this.properties = properties;
        this.clock = clock;
    }

    /** Stores the events, and returns the messages to publish. The caller must hold the outbox's lock. */
    List<ProducerRecord<String, byte[]>> append(
            DatabaseId database, List<EventRow> events, Map<String, String> traceparentsByBody) {
        // A pass that is rolled back may have reached Kafka, so the clock keeps the next pass from reusing its number.
        long number = Math.max(outboxMapper.lastBatchNumber() + 1, MICROS.between(Instant.EPOCH, clock.instant()));
        List<EventBatch> batches =
                events.stream()
                        .collect(groupingBy(EventRow::saleId, mapping(EventRow::body, toList())))
                        .entrySet()
                        .stream()
                        .map(sale -> EventBatch.of(sale.getKey(), number, sale.getValue()))
                        .toList();
        batchWriter.write(
                "INSERT INTO event_batches (number, sale_id, events, bodies) VALUES (?, ?, ?, ?)", batches, batch ->
                        new Object[] {number, batch.saleId(), batch.events().size(), batch.bodies()});
        if (properties.urlOf(database.lane()).isPresent()) {
            batchWriter.write("INSERT INTO undelivered_batches (sale_id, number) VALUES (?, ?)", batches, batch ->
                    new Object[] {batch.saleId(), number});
        }

        List<ProducerRecord<String, byte[]>> all = new ArrayList<>();
        for (EventBatch batch : batches) {
            List<ProducerRecord<String, byte[]>> messages = batch.toMessages(database.lane());
            for (int i = 0; i < messages.size(); i++) {
                new BatchHeader(database.number(), number, i == messages.size() - 1)
                        .addTo(messages.get(i).headers());
            }
            if (!traceparentsByBody.isEmpty()) {
                Streams.forEachPair(
                        batch.events().stream(),
                        messages.stream(),
                        (body, message) -> Optional.ofNullable(traceparentsByBody.get(body))
                                .ifPresent(traceparent ->
                                        message.headers().add(Tracing.HEADER, traceparent.getBytes(UTF_8))));
            }
            all.addAll(messages);
        }
        return all;
    }
}
