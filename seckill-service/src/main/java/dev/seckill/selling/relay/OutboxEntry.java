package dev.seckill.selling.relay;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.seckill.common.id.Lane;
import dev.seckill.common.id.OrderId;
import dev.seckill.common.message.Topics;
import java.util.List;
import org.apache.kafka.clients.producer.ProducerRecord;

/** A claim or an entry as a script appended it to an outbox: an order id that names its sale, and the message for Kafka. */
record OutboxEntry(String id, String orderId, String message) {
    /** Parses a Redis stream entry of the form {@code [id, [field, value, ...]]}. */
    static OutboxEntry read(Object reply) {
        List<?> entry = (List<?>) reply;
        List<?> pairs = (List<?>) entry.get(1);
        return new OutboxEntry((String) entry.get(0), (String) pairs.get(1), (String) pairs.getLast());
    }

    /**
     * Builds the Kafka record. A malformed entry goes to the dead-letter topic, so that it does not block those behind
     * it.
     */
    ProducerRecord<String, byte[]> toMessage(Lane lane) {
        try {
            var order = new OrderId(orderId);
            return new ProducerRecord<>(
                    Topics.claims(lane, order.shard().database()), order.saleId(), message.getBytes(UTF_8));
        } catch (IllegalArgumentException e) {
            return KafkaPublisher.deadLetter(lane, Topics.claims(lane, 0), id, message.getBytes(UTF_8), e);
        }
    }
}
