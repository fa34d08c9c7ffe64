package dev.seckill.ordering.event.delivery;

import com.google.common.collect.Comparators;
import dev.seckill.common.batch.Batcher;
import dev.seckill.common.id.Lane;
import dev.seckill.common.id.OrderId;
import dev.seckill.common.id.TimedIds;
import dev.seckill.common.problem.StoreUnavailableException;
import dev.seckill.ordering.event.BatchHeader;
import dev.seckill.ordering.shard.DatabaseId;
import dev.seckill.ordering.shard.OrderDatabases;
import dev.seckill.ordering.shard.Workload;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Stores the events that could not be delivered, each in its order's database. Concurrent changes share a commit. */
@Service
class FailedEventService {
    static final Duration FIRST_RETRY = Duration.ofMillis(500);
    private static final Duration LONGEST_RETRY = Duration.ofSeconds(30);

    /** If the instance that took an event dies, another takes it after this long. */
    private static final Duration LEASE = ShopEventClient.REPLY_TIMEOUT.plusSeconds(10);

    private final OrderDatabases databases;
    private final Batcher<DatabaseId, Runnable, Boolean> changes;
    private final Clock clock;
    private final FailedEventMapper failedEventMapper;

    FailedEventService(OrderDatabases databases, Clock clock, FailedEventMapper failedEventMapper) {
        this.databases = databases;
        this.clock = clock;
        this.failedEventMapper = failedEventMapper;
        this.changes = Batcher.onVirtualThreads("failed-events", Duration.ofMillis(5), this::commit);
    }

    /** Returns the database in which the event is stored if it fails. */
    DatabaseId databaseOf(Lane lane, OutgoingEvent event, Optional<BatchHeader> header) {
        Optional<DatabaseId> named =
                header.map(batch -> new DatabaseId(lane, batch.database())).filter(databases::has);
        if (named.isPresent()) {
            return named.get();
        }
        return event.orderId().isEmpty()
                ? new DatabaseId(lane, 0)
                : databases.databaseForPayments(lane, new OrderId(event.orderId()));
    }

    /** Returns those of the subjects that have a stored event. */
    Set<String> subjectsAmong(DatabaseId database, Set<String> subjects) {
        return databases.read(
                Workload.DELIVERIES,
                database,
                () -> failedEventMapper.any() ? failedEventMapper.subjectsAmong(subjects) : Set.of());
    }

    /**
     * Stores an event. The failure is empty if the event was not attempted because an earlier one of its subject is
     * stored.
     */
    void add(DatabaseId database, OutgoingEvent event, Optional<String> failure) {
        change(database, () -> addInTransaction(event, failure.isPresent() ? 1 : 0, failure.orElse(null)));
    }

    void addInTransaction(OutgoingEvent event, int attempts, @Nullable String lastError) {
        Instant now = clock.instant();
        failedEventMapper.add(new FailedEvent(
                TimedIds.FAILED_EVENT.next(now),
                event.eventId(),
                event.subject(),
                event.saleId(),
                event.body(),
                attempts,
                lastError,
                now,
                now.plus(FIRST_RETRY)));
    }

    /**
     * Leases the events that are due. The caller must report each result with {@link #remove} or {@link #failedAgain}.
     */
    List<FailedEvent> takeDue(DatabaseId database, int limit) {
        Instant now = clock.instant();
        List<FailedEvent> due = databases.read(Workload.DELIVERIES, database, () -> failedEventMapper.due(now, limit));
        return due.isEmpty()
                ? due
                : databases.write(
                        Workload.DELIVERIES,
                        database,
                        () -> due.stream()
                                .filter(event ->
                                        failedEventMapper.lease(event.id(), event.retryAt(), now.plus(LEASE)) == 1)
                                .toList());
    }

    void remove(DatabaseId database, FailedEvent event) {
        change(database, () -> removeInTransaction(event));
    }

    /** Deletes the event, and makes the next event of its subject due at once. */
    void removeInTransaction(FailedEvent event) {
        failedEventMapper.deleteById(event.id());
        failedEventMapper.reschedule(event.subject(), clock.instant());
    }

    void failedAgain(DatabaseId database, FailedEvent event, String failure) {
        Instant retryAt = clock.instant().plus(delayAfter(event.attempts()));
        change(database, () -> {
            failedEventMapper.countFailure(event.id(), failure);
            failedEventMapper.reschedule(event.subject(), retryAt);
        });
    }

    /** Returns the wait after a failed retry, given the number of attempts that had failed before it. */
    static Duration delayAfter(int attempts) {
        return Comparators.min(FIRST_RETRY.multipliedBy(1L << Math.min(attempts, Byte.SIZE)), LONGEST_RETRY);
    }

    private void change(DatabaseId database, Runnable change) {
        StoreUnavailableException.await("Order database " + database.number(), changes.add(database, change), LEASE);
    }

    private List<Boolean> commit(DatabaseId database, List<Runnable> batch) {
        return databases.write(Workload.DELIVERIES, database, () -> {
            batch.forEach(Runnable::run);
            return Collections.nCopies(batch.size(), true);
        });
    }
}
