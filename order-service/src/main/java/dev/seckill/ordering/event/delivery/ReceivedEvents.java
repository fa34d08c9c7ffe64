package dev.seckill.ordering.event.delivery;

import dev.seckill.ordering.event.BatchHeader;
import dev.seckill.ordering.event.EventBatch;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/**
 * What one poll of Kafka brought from one order database.
 *
 * @param newestBatches the batch of each sale's latest message
 * @param wholeBatches the batches whose last message is among these
 * @param blocked completes with the subjects that have a failed event, once the database has been asked
 */
record ReceivedEvents(
        Set<String> subjects,
        Map<String, EventBatch.Id> newestBatches,
        Set<EventBatch.Id> wholeBatches,
        CompletableFuture<Set<String>> blocked) {

    ReceivedEvents() {
        this(new HashSet<>(), new HashMap<>(), new HashSet<>(), new CompletableFuture<>());
    }

    void add(OutgoingEvent event, Optional<BatchHeader> header) {
        subjects.add(event.subject());
        header.ifPresent(found -> {
            var batch = new EventBatch.Id(event.saleId(), found.number());
            newestBatches.merge(event.saleId(), batch, (one, other) -> one.number() > other.number() ? one : other);
            if (found.isLast()) {
                wholeBatches.add(batch);
            }
        });
    }
}
