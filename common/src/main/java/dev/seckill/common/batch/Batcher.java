package dev.seckill.common.batch;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Collects the items that arrive while an earlier batch is being answered, so that many requests share one call. The
 * busier the receiver is, the larger the batches become. Each key has its own batches and limits.
 */
public final class Batcher<K, I, O> {
    /** A batch that is slow, as when a store hangs, holds the next one up no longer than this. */
    private static final Duration WAIT_WHEN_BUSY = Duration.ofMillis(50);

    /**
     * Each unanswered batch beyond this many lengthens the wait by {@link #WAIT_WHEN_BUSY}. A receiver that is short of CPU
     * time then gets fewer and larger batches. At a fixed pace it could fall behind until every batch timed out.
     */
    private static final int IN_FLIGHT_AT_FULL_PACE = 4;

    private static final int ITEMS_MAX = 256;

    /** A batch fails at once if this many batches with the same key are still unanswered when it is due. */
    static final int IN_FLIGHT_MAX = 64;

    private final ScheduledExecutorService timer;
    private final Duration waitWhenIdle;
    private final Receiver<K, I, O> receiver;
    private final Map<K, Traffic> keys = new HashMap<>();

    public interface Receiver<K, I, O> {
        /** Gives one answer for each item, in the same order. It must not block, and must finish in bounded time. */
        CompletableFuture<List<O>> answer(K key, List<I> items);
    }

    private final class Batch {
        final List<I> items = new ArrayList<>();
        final List<CompletableFuture<O>> answers = new ArrayList<>();
    }

    private final class Traffic {
        @Nullable
        Batch collecting;

        int inFlight;
    }

    /** @param waitWhenIdle how long an item waits for others when no earlier batch of its key is still unanswered */
    public Batcher(ScheduledExecutorService timer, Duration waitWhenIdle, Receiver<K, I, O> receiver) {
        this.timer = timer;
        this.waitWhenIdle = waitWhenIdle;
        this.receiver = receiver;
    }

    /** Creates a batcher whose work may block, because each batch gets a virtual thread. */
    public static <K, I, O> Batcher<K, I, O> onVirtualThreads(
            String name, Duration waitWhenIdle, BiFunction<K, List<I>, List<O>> work) {
        return new Batcher<>(
                Executors.newSingleThreadScheduledExecutor(
                        Thread.ofPlatform().name(name).daemon().factory()),
                waitWhenIdle,
                (key, items) ->
                        CompletableFuture.supplyAsync(() -> work.apply(key, items), Thread::startVirtualThread));
    }

    public CompletableFuture<O> add(K key, I item) {
        var answer = new CompletableFuture<O>();
        Batch batch;
        boolean full;
        synchronized (keys) {
            Traffic traffic = keys.computeIfAbsent(key, unused -> new Traffic());
            batch = traffic.collecting;
            if (batch == null) {
                batch = new Batch();
                traffic.collecting = batch;
                sendAfter(waitWith(traffic.inFlight), key, batch);
            }
            batch.items.add(item);
            batch.answers.add(answer);
            full = batch.items.size() == ITEMS_MAX;
        }
        if (full) {
            send(key, batch);
        }
        return answer;
    }

    private Duration waitWith(int inFlight) {
        return inFlight == 0
                ? waitWhenIdle
                : WAIT_WHEN_BUSY.multipliedBy(1L + Math.max(0, inFlight - IN_FLIGHT_AT_FULL_PACE));
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A failure is reported to the batch's items.
    private void sendAfter(Duration delay, K key, Batch batch) {
        timer.schedule(() -> send(key, batch), delay.toNanos(), NANOSECONDS);
    }

    /** Does nothing if the batch has already been sent. */
    @SuppressWarnings({"ReferenceEquality", "FutureReturnValueIgnored"})
    private void send(K key, Batch batch) {
        boolean hasRoom;
        synchronized (keys) {
            Traffic traffic = keys.get(key);
            if (traffic == null || traffic.collecting != batch) {
                return;
            }
            traffic.collecting = null;
            hasRoom = ++traffic.inFlight <= IN_FLIGHT_MAX;
        }
        CompletableFuture.completedFuture(batch.items)
                .thenCompose(items -> hasRoom
                        ? receiver.answer(key, items)
                        : CompletableFuture.failedFuture(
                                new RejectedExecutionException("Too many batches are unanswered")))
                .whenComplete((answers, failure) -> answered(key))
                .thenAccept(answers -> {
                    for (int i = 0; i < batch.answers.size(); i++) {
                        batch.answers.get(i).complete(answers.get(i));
                    }
                })
                .exceptionally(failure -> {
                    batch.answers.forEach(answer -> answer.completeExceptionally(failure));
                    return null;
                });
    }

    private void answered(K key) {
        synchronized (keys) {
            Traffic traffic = requireNonNull(keys.get(key));
            if (--traffic.inFlight > 0) {
                return;
            }
            if (traffic.collecting == null) {
                keys.remove(key);
            } else {
                sendAfter(waitWhenIdle, key, traffic.collecting);
            }
        }
    }
}
