package dev.seckill.selling.health;

import dev.seckill.common.ledger.PartHealth;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The status of each component, and the backlogs, in one lane. */
record Health(
        String status,
        Map<String, PartHealth> parts,
        @Nullable Long gateways,
        Waiting backlog) {

    /** A count is null while its store is down, and {@code webhooks} also if events have never been sent to a URL. It includes {@code failedEvents}. */
    record Waiting(
            @Nullable Long outbox,
            @Nullable Long claims,
            @Nullable Long events,
            @Nullable Long webhooks,
            @Nullable Long failedEvents,
            @Nullable Long deadLetters) {}
}
