package dev.seckill.loadtest.fault.injection;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Instant;
import java.util.List;

/** Faults in which Kafka delivers messages that the consumers do not expect. */
public final class QueueFaults {

    private static final List<byte[]> UNREADABLE = List.of(
            new byte[] {(byte) 0xff, 0, (byte) 0xfe},
            "{\"version\": 1, \"orderId\": ".getBytes(UTF_8),
            "{\"version\": 999}".getBytes(UTF_8),
            new byte[0]);

    private QueueFaults() {}

    /** Makes Kafka deliver every claim and every order event a second time. */
    public static InjectedFault rewindConsumers(FaultContext context) {
        String claims = KafkaAdmin.claimsOf(context.sale());
        try (KafkaAdmin kafka = new KafkaAdmin(context.stack())) {
            context.stack().stop("order-1", "seckill-1");
            long claimsRead = rewind(kafka, claims);
            long eventsRead = rewind(kafka, KafkaAdmin.ORDER_EVENTS);
            context.stack().start("order-1", "seckill-1");
            Instant overAt = Instant.now();
            FaultContext.waitUntil(
                    "both topics were read again",
                    () -> kafka.messagesRead(claims) >= claimsRead
                            && kafka.messagesRead(KafkaAdmin.ORDER_EVENTS) >= eventsRead);
            return InjectedFault.overAt(
                    overAt, "%,d claims and %,d order events were delivered again", claimsRead, eventsRead);
        }
    }

    /**
     * Sends them with the sale's id as their key, so that they are in the same partitions as its claims and releases.
     */
    public static InjectedFault unreadableMessages(FaultContext context) {
        try (KafkaAdmin kafka = new KafkaAdmin(context.stack())) {
            long before = kafka.messagesIn(KafkaAdmin.DEAD_LETTERS);
            kafka.send(KafkaAdmin.claimsOf(context.sale()), context.sale().id(), UNREADABLE);
            kafka.send(KafkaAdmin.ORDER_EVENTS, context.sale().id(), UNREADABLE);
            Instant overAt = Instant.now();
            int sent = 2 * UNREADABLE.size();
            FaultContext.waitUntil(
                    "they were set aside", () -> kafka.messagesIn(KafkaAdmin.DEAD_LETTERS) >= before + sent);
            return InjectedFault.overAt(
                    overAt,
                    "%d unreadable messages became %d dead letters",
                    sent,
                    kafka.messagesIn(KafkaAdmin.DEAD_LETTERS) - before);
        }
    }

    /** Returns how many messages the group had read. */
    private static long rewind(KafkaAdmin kafka, String topic) {
        long read = kafka.messagesRead(topic);
        kafka.rewind(topic);
        FaultContext.require(read > 0 && kafka.messagesRead(topic) == 0, topic + " was not rewound");
        return read;
    }
}
