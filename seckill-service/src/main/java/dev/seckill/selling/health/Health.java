package dev.seckill.selling.health;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Each part's state and backlog, in one lane. */
record Health(
        String status, Map<String, Part> parts, @Nullable Long gateways, Waiting backlog) {
    record Part(String status) {
        static Part of(boolean up) {
            return new Part(up ? "UP" : "DOWN");
        }
    }

    /** A count is null while its store is down, and {@code webhooks} also if events have never been sent to a URL. */
    record Waiting(
            @Nullable Long outbox,
            @Nullable Long claims,
            @Nullable Long events,
            @Nullable Long webhooks,
            @Nullable Long deadLetters) {}
}
