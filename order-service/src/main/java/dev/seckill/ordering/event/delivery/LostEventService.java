package dev.seckill.ordering.event.delivery;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Lists;
import dev.seckill.common.batch.Batcher;
import dev.seckill.common.problem.StoreUnavailableException;
import dev.seckill.ordering.event.EventBatch;
import dev.seckill.ordering.shard.DatabaseId;
import dev.seckill.ordering.shard.OrderDatabases;
import dev.seckill.ordering.shard.Workload;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Meter.MeterProvider;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Service;

/**
 * Recovers from the ledger the events that Kafka lost on their way to the shop's URL. They become failed events, which are
 * retried in order and hold back the later events of their orders.
 */
@Service
class LostEventService {
    private static final Logger log = LoggerFactory.getLogger(LostEventService.class);

    /** Only the commit of an offset waits for a confirmation, so many polls can share one transaction. */
    private static final Duration COLLECT = Duration.ofMillis(250);

    private static final Duration CONFIRM_TIME_MAX = Duration.ofSeconds(20);

    private final OrderDatabases databases;
    private final Batcher<DatabaseId, Set<EventBatch.Id>, Boolean> confirmations;
    private final FailedEventService failed;
    private final UndeliveredBatchMapper undelivered;
    private final MeterProvider<Counter> recovered;

    LostEventService(
            OrderDatabases databases,
            FailedEventService failed,
            UndeliveredBatchMapper undelivered,
            MeterRegistry metrics) {
        this.databases = databases;
        this.failed = failed;
        this.undelivered = undelivered;
        this.confirmations = Batcher.onVirtualThreads("confirm-events", COLLECT, this::deleteAll);
        this.recovered = Counter.builder("seckill.events.recovered")
                .description("Events that were taken from the ledger because Kafka had lost some of their sale's.")
                .withRegistry(metrics);
    }

    /** Records that every event of these batches has been delivered, or stored for a retry. */
    void confirm(DatabaseId database, Set<EventBatch.Id> batches) {
        StoreUnavailableException.await(
                "Order database " + database.number(), confirmations.add(database, batches), CONFIRM_TIME_MAX);
    }

    /**
     * Looks for gaps. Kafka keeps a sale's messages in order, so a batch is lost if a later one has arrived and it has not.
     *
     * @param newest the batch of each sale's latest message
     * @param received the batches that have arrived whole, and may not be confirmed yet
     */
    void recoverGaps(DatabaseId database, Collection<EventBatch.Id> newest, Set<EventBatch.Id> received) {
        databases.read(Workload.DELIVERIES, database, () -> undelivered.before(newest)).stream()
                .filter(batch -> !received.contains(batch))
                .map(EventBatch.Id::saleId)
                .distinct()
                // The batches after the gap are taken too, so that all of them are stored in the ledger's order.
                .forEach(saleId -> recover(
                        database,
                        saleId,
                        newest.stream().mapToLong(EventBatch.Id::number).max().orElseThrow()));
    }

    Optional<Long> newestUndelivered(DatabaseId database) {
        return databases.read(Workload.DELIVERIES, database, undelivered::newestNumber);
    }

    /** Recovers each batch up to this number that has not been confirmed. */
    void recoverUpTo(DatabaseId database, long number) {
        databases
                .read(Workload.DELIVERIES, database, () -> undelivered.salesWithBatchesUpTo(number))
                .forEach(saleId -> recover(database, saleId, number));
    }

    private List<Boolean> deleteAll(DatabaseId database, List<Set<EventBatch.Id>> polls) {
        return databases.write(Workload.DELIVERIES, database, () -> {
            Lists.partition(polls.stream().flatMap(Set::stream).toList(), 500).forEach(undelivered::delete);
            return Collections.nCopies(polls.size(), true);
        });
    }

    private void recover(DatabaseId database, String saleId, long upTo) {
        long events = 0;
        OptionalInt moved;
        do {
            moved = databases.write(Workload.DELIVERIES, database, () -> moveOldest(saleId, upTo));
            events += moved.orElse(0);
        } while (moved.isPresent());
        if (events > 0) {
            recovered.withTags("lane", database.lane().label()).increment((double) events);
            log.warn("Kafka has lost events of sale {}, so {} are sent from the ledger", saleId, events);
        }
    }

    /** Returns the number of events in the batch, or nothing if no batch is left. */
    private OptionalInt moveOldest(String saleId, long upTo) {
        Optional<EventBatch.Id> oldest = undelivered.lockOldest(saleId, upTo);
        if (oldest.isEmpty()) {
            return OptionalInt.empty();
        }
        // The batch is missing if its rehearsal is being purged.
        List<String> events =
                undelivered.read(oldest.get()).map(EventBatch::events).orElse(List.of());
        events.stream()
                .flatMap(event -> OutgoingEvent.read(event.getBytes(UTF_8)).stream())
                .forEach(event -> failed.addInTransaction(event, 0, "Kafka lost it."));
        undelivered.delete(List.of(oldest.get()));
        return OptionalInt.of(events.size());
    }
}
