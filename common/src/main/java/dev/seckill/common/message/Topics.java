package dev.seckill.common.message;

import dev.seckill.common.id.Lane;

/** Kafka's topics. Every claim and event is a JSON record with a version, keyed by its sale. */
public final class Topics {
    /** The headers of a dead letter name the topic that it came from and the reason why it could not be used. */
    public static final String SOURCE_HEADER = "seckill-source-topic";

    public static final String CAUSE_HEADER = "seckill-cause";

    /** The key of an empty message on a claims topic that was sent only to learn its offset. Consumers skip it. */
    public static final String MARKER_KEY = "seckill-marker";

    private Topics() {}

    /**
     * Returns the claims topic of an order database. Each has its own, so an outage delays only that database's claims.
     */
    public static String claims(Lane lane, int database) {
        return prefix(lane) + "claims-" + database;
    }

    public static String orderEvents(Lane lane) {
        return prefix(lane) + "order-events";
    }

    public static String deadLetters(Lane lane) {
        return prefix(lane) + "dead-letters";
    }

    /** The health check writes to this topic, and nothing reads it. */
    public static String health(Lane lane) {
        return prefix(lane) + "health";
    }

    /** The consumer group in which our services read a topic. */
    public static String readersOf(String topic) {
        return topic + ".readers";
    }

    /** The consumer group that sends a topic's events to the shop's URL. */
    public static String sendersOf(String topic) {
        return topic + ".senders";
    }

    private static String prefix(Lane lane) {
        return "seckill." + lane.label() + ".";
    }
}
