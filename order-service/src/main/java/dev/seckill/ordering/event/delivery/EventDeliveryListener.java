package dev.seckill.ordering.event.delivery;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.seckill.common.id.Lane;
import dev.seckill.common.message.Topics;
import dev.seckill.common.problem.StoreUnavailableException;
import dev.seckill.common.scheduling.FailureLogger;
import dev.seckill.common.trace.Tracing;
import dev.seckill.ordering.event.BatchHeader;
import dev.seckill.ordering.event.EventBatch;
import dev.seckill.ordering.shard.DatabaseId;
import dev.seckill.ordering.trace.OrderTraces;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanKind;
import io.opentelemetry.api.trace.StatusCode;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.config.BeanDefinition;
import org.springframework.context.annotation.Scope;
import org.springframework.kafka.annotation.KafkaListener;
import org.springframework.kafka.support.Acknowledgment;
import org.springframework.stereotype.Component;

/**
 * Delivers one lane's events as Kafka brings them: many at once, and those of one order one after another. An event
 * that is refused is stored for a retry, so that it holds up only the later events of its own order. An offset is
 * committed once every event before it has been delivered or stored, and the ledger has been told so.
 */
@Component
@Scope(BeanDefinition.SCOPE_PROTOTYPE)
public class EventDeliveryListener {
    static final int EVENTS_PER_POLL = 500;

    /** While this many events are neither delivered nor stored, no more are taken from Kafka. */
    private static final int UNFINISHED_MAX = 2 * EVENTS_PER_POLL;

    private static final Duration RETRY_DATABASE_AFTER = Duration.ofMillis(500);

    private final Lane lane;
    private final ShopEventClient receiver;
    private final FailedEventService failed;
    private final LostEventService lost;
    private final Tracing tracing;
    private final Semaphore deliveries;
    private final Semaphore unfinished = new Semaphore(UNFINISHED_MAX);
    private final FailureLogger receiverFailures;
    private final FailureLogger databaseFailures;

    /**
     * For each subject with an unfinished event, a future of whether its latest event was stored instead of delivered.
     */
    private final Map<String, CompletableFuture<Boolean>> latest = new ConcurrentHashMap<>();

    /** The batches that have arrived whole, and that the ledger still lists as undelivered. */
    private final Set<EventBatch.Id> unconfirmed = ConcurrentHashMap.newKeySet();

    private volatile CompletableFuture<?> finishedSoFar = CompletableFuture.completedFuture(true);
    private volatile CompletableFuture<?> acknowledgedSoFar = CompletableFuture.completedFuture(true);
    private volatile boolean stopped;

    EventDeliveryListener(
            Lane lane,
            ShopEventClient receiver,
            FailedEventService failed,
            LostEventService lost,
            Tracing tracing,
            int concurrency) {
        this.tracing = tracing;
        this.lost = lost;
        this.lane = lane;
        this.receiver = receiver;
        this.failed = failed;
        this.deliveries = new Semaphore(concurrency, true);
        this.receiverFailures = new FailureLogger("send-events-" + lane.label());
        this.databaseFailures = new FailureLogger("store-failed-events-" + lane.label());
    }

    public String topic() {
        return Topics.orderEvents(lane);
    }

    public String group() {
        return Topics.sendersOf(topic());
    }

    @KafkaListener(
            id = "#{__listener.group()}",
            topics = "#{__listener.topic()}",
            properties = "max.poll.records=" + EVENTS_PER_POLL)
    void onEvents(List<ConsumerRecord<String, byte[]>> messages, Acknowledgment offsets) {
        while (!Uninterruptibles.tryAcquireUninterruptibly(unfinished, messages.size(), RETRY_DATABASE_AFTER)) {
            if (stopped) {
                return;
            }
        }
        Map<DatabaseId, ReceivedEvents> byDatabase = new HashMap<>();
        List<CompletableFuture<?>> all = new ArrayList<>(List.of(finishedSoFar));
        for (ConsumerRecord<String, byte[]> message : messages) {
            OutgoingEvent.read(message.value())
                    .ifPresentOrElse(
                            event -> {
                                Optional<BatchHeader> header = BatchHeader.read(message.headers());
                                DatabaseId database = failed.databaseOf(lane, event, header);
                                ReceivedEvents received =
                                        byDatabase.computeIfAbsent(database, first -> new ReceivedEvents());
                                received.add(event, header);
                                all.add(enqueue(
                                        database,
                                        event,
                                        OrderTraces.traceparentIn(message.headers()),
                                        received.blocked()));
                            },
                            unfinished::release);
        }
        // The databases are queried last, so that an earlier event is either still in memory or already stored in them.
        byDatabase.forEach(this::findBlocked);
        finishedSoFar = CompletableFuture.allOf(all.toArray(CompletableFuture[]::new));
        CompletableFuture<?> confirmed =
                finishedSoFar.thenRunAsync(() -> byDatabase.forEach(this::confirm), Thread::startVirtualThread);
        acknowledgedSoFar =
                CompletableFuture.allOf(acknowledgedSoFar, confirmed).thenRun(offsets::acknowledge);
    }

    /** Gives the deliveries in progress a limited time to finish. Kafka redelivers any that do not. */
    void stop(Duration waitMax) {
        if (Uninterruptibles.tryAcquireUninterruptibly(unfinished, UNFINISHED_MAX, waitMax)) {
            acknowledgedSoFar
                    .handle((result, failure) -> true)
                    .completeOnTimeout(false, waitMax.toMillis(), MILLISECONDS)
                    .join();
        }
        stopped = true;
    }

    /** Lost events are recovered first, so that they hold back the later events of their orders. */
    private void findBlocked(DatabaseId database, ReceivedEvents received) {
        unconfirmed.addAll(received.wholeBatches());
        Set<EventBatch.Id> arrived = Set.copyOf(unconfirmed);
        Thread.startVirtualThread(() -> {
            if (!untilDone(() -> {
                if (!received.newestBatches().isEmpty()) {
                    lost.recoverGaps(database, received.newestBatches().values(), arrived);
                }
                received.blocked().complete(failed.subjectsAmong(database, received.subjects()));
            })) {
                received.blocked().cancel(false);
            }
        });
    }

    private void confirm(DatabaseId database, ReceivedEvents received) {
        if (!received.wholeBatches().isEmpty() && !untilDone(() -> lost.confirm(database, received.wholeBatches()))) {
            throw new CancellationException();
        }
        unconfirmed.removeAll(received.wholeBatches());
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The returned future reports the failure.
    private CompletableFuture<Boolean> enqueue(
            DatabaseId database, OutgoingEvent event, @Nullable String trace, CompletableFuture<Set<String>> blocked) {
        CompletableFuture<Boolean> earlier =
                latest.getOrDefault(event.subject(), CompletableFuture.completedFuture(false));
        // A sale's closing event waits until each of its orders' events has been attempted once.
        CompletableFuture<?> others = event.orderId().isEmpty()
                ? CompletableFuture.allOf(latest.entrySet().stream()
                        .filter(other -> other.getKey().contains(event.saleId()))
                        .map(Map.Entry::getValue)
                        .toArray(CompletableFuture[]::new))
                : earlier;
        CompletableFuture<Boolean> stored = others.thenCompose(done -> earlier)
                .thenCombineAsync(
                        blocked,
                        (earlierWasStored, subjects) -> deliverOrStore(
                                database, event, trace, earlierWasStored || subjects.contains(event.subject())),
                        Thread::startVirtualThread);
        latest.put(event.subject(), stored);
        stored.whenComplete((outcome, failure) -> {
            latest.remove(event.subject(), stored);
            unfinished.release();
        });
        return stored;
    }

    /** Delivers the event, or stores it for a retry. Returns whether it was stored. */
    private boolean deliverOrStore(DatabaseId database, OutgoingEvent event, @Nullable String trace, boolean mustWait) {
        Optional<String> failure = mustWait ? Optional.empty() : deliver(event, trace);
        if (!mustWait && failure.isEmpty()) {
            return false;
        }
        if (!untilDone(() -> failed.add(database, event, failure))) {
            throw new CancellationException();
        }
        return true;
    }

    private Optional<String> deliver(OutgoingEvent event, @Nullable String trace) {
        deliveries.acquireUninterruptibly();
        try {
            Span span = tracing.start("deliver the event", SpanKind.CLIENT, trace)
                    .setAttribute(Tracing.EVENT_ID, event.eventId());
            Optional<String> failure = receiver.deliver(event.eventId(), event.body(), Tracing.traceparentOf(span));
            failure.ifPresent(why -> span.setStatus(StatusCode.ERROR, why));
            span.end();
            failure.ifPresent(why -> receiverFailures.report(new StoreUnavailableException(
                    "The shop's event receiver", new IOException("Event " + event.eventId() + ": " + why))));
            return failure;
        } finally {
            deliveries.release();
        }
    }

    /** Retries the work until the database answers. Returns false if the service stops first. */
    private boolean untilDone(Runnable work) {
        while (!stopped) {
            if (databaseFailures.attempt(work)) {
                return true;
            }
            Uninterruptibles.sleepUninterruptibly(RETRY_DATABASE_AFTER);
        }
        return false;
    }
}
