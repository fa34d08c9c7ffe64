package dev.seckill.loadtest.chaos.fault;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Instant;
import java.util.List;

/** Kafka delivers what the consumers did not expect. */
public final class QueueFaults {

    private static final List<byte[]> UNREADABLE = List.of(
            new byte[] {(byte) 0xff, 0, (byte) 0xfe},
            "{\"version\": 1, \"orderId\": ".getBytes(UTF_8),
            "{\"version\": 999}".getBytes(UTF_8),
            new byte[0]);

    private QueueFaults() {}

    /** Every claim and every order event that the stack has ever had comes a second time. */
    public static Strike rewindConsumers(Scene scene) {
        String claims = Kafka.claimsOf(scene.sale());
        try (Kafka kafka = new Kafka(scene.stack())) {
            scene.stack().stop("order-1", "seckill-1");
            long claimsRead = rewind(kafka, claims);
            long eventsRead = rewind(kafka, Kafka.ORDER_EVENTS);
            scene.stack().start("order-1", "seckill-1");
            Instant overAt = Instant.now();
            Scene.waitUntil(
                    "both topics were read again",
                    () -> kafka.messagesRead(claims) >= claimsRead
                            && kafka.messagesRead(Kafka.ORDER_EVENTS) >= eventsRead);
            return Strike.overAt(
                    overAt, "%,d claims and %,d order events were delivered again", claimsRead, eventsRead);
        }
    }

    /** Under the sale's own key, so that they stand in the way of its claims and releases. */
    public static Strike unreadableMessages(Scene scene) {
        try (Kafka kafka = new Kafka(scene.stack())) {
            long before = kafka.messagesIn(Kafka.DEAD_LETTERS);
            kafka.send(Kafka.claimsOf(scene.sale()), scene.sale().id(), UNREADABLE);
            kafka.send(Kafka.ORDER_EVENTS, scene.sale().id(), UNREADABLE);
            Instant overAt = Instant.now();
            int sent = 2 * UNREADABLE.size();
            Scene.waitUntil("they were set aside", () -> kafka.messagesIn(Kafka.DEAD_LETTERS) >= before + sent);
            return Strike.overAt(
                    overAt,
                    "%d unreadable messages became %d dead letters",
                    sent,
                    kafka.messagesIn(Kafka.DEAD_LETTERS) - before);
        }
    }

    /** Returns how many messages the group had read. */
    private static long rewind(Kafka kafka, String topic) {
        long read = kafka.messagesRead(topic);
        kafka.rewind(topic);
        Scene.require(read > 0 && kafka.messagesRead(topic) == 0, topic + " was not rewound");
        return read;
    }
}
