package dev.seckill.ordering.event.delivery;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.seckill.common.scheduling.BackgroundWorker;
import dev.seckill.common.scheduling.BackgroundWorkers;
import dev.seckill.common.scheduling.FailureLogger;
import dev.seckill.ordering.shard.DatabaseId;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Semaphore;

/** Sends one database's failed events again as they fall due. Safe on any number of instances. */
final class FailedEventRetryTask {
    /** Deliveries that finish within this time are replaced using a single query for due events. */
    private static final Duration COLLECT = Duration.ofMillis(20);

    private final DatabaseId database;
    private final ShopEventClient receiver;
    private final FailedEventService failed;
    private final Semaphore deliveries;
    private final FailureLogger failures;
    private final BackgroundWorker worker;

    FailedEventRetryTask(
            DatabaseId database,
            ShopEventClient receiver,
            FailedEventService failed,
            int concurrency,
            BackgroundWorkers workers) {
        this.database = database;
        this.receiver = receiver;
        this.failed = failed;
        this.deliveries = new Semaphore(concurrency);
        this.failures = new FailureLogger("retry-events-" + database);
        this.worker = workers.add(FailedEventService.FIRST_RETRY, "retry-events-" + database, this::startDue);
    }

    private void startDue() {
        Uninterruptibles.sleepUninterruptibly(COLLECT);
        int room = deliveries.availablePermits();
        for (FailedEvent event : room == 0 ? List.<FailedEvent>of() : failed.takeDue(database, room)) {
            deliveries.acquireUninterruptibly();
            Thread.startVirtualThread(() -> {
                // If the outcome cannot be stored, the event falls due again when its lease ends.
                failures.attempt(() -> receiver.deliver(event.eventId(), event.body(), null)
                        .ifPresentOrElse(
                                failure -> failed.failedAgain(database, event, failure),
                                () -> failed.remove(database, event)));
                deliveries.release();
                worker.wake();
            });
        }
    }
}
