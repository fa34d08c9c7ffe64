package dev.seckill.selling.relay;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.seckill.common.id.Lane;
import dev.seckill.common.id.OrderId;
import dev.seckill.common.message.Topics;
import dev.seckill.common.trace.Tracing;
import dev.seckill.kafka.DeadLetters;
import io.opentelemetry.api.trace.Span;
import java.util.List;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;

/** A claim or an entry as a script appended it to an outbox: an order id that names its sale, the message for Kafka, and the {@code traceparent} of a sampled one. */
record OutboxEntry(
        String id, String orderId, String message, @Nullable String trace) {
    /** Parses a Redis stream entry of the form {@code [id, [field, value, ...]]}. */
    static OutboxEntry read(Object reply) {
        List<?> entry = (List<?>) reply;
        List<?> pairs = (List<?>) entry.get(1);
        return new OutboxEntry(
                (String) entry.get(0),
                (String) pairs.get(1),
                (String) pairs.getLast(),
                pairs.size() > 4 ? (String) pairs.get(3) : null);
    }

    /**
     * Builds the Kafka record. A malformed entry goes to the dead-letter topic, so that it does not block those behind
     * it.
     */
    ProducerRecord<String, byte[]> toMessage(Lane lane, Span span) {
        try {
            var order = new OrderId(orderId);
            var toLedger = new ProducerRecord<>(
                    Topics.claims(lane, order.shard().database()), order.saleId(), message.getBytes(UTF_8));
            String traceparent = Tracing.traceparentOf(span);
            if (traceparent != null) {
                toLedger.headers().add(Tracing.HEADER, traceparent.getBytes(UTF_8));
            }
            return toLedger;
        } catch (IllegalArgumentException e) {
            return DeadLetters.of(lane, Topics.claims(lane, 0), id, message.getBytes(UTF_8), e);
        }
    }
}
