package dev.seckill.system.support;

import static dev.seckill.system.support.Checks.eventually;

import dev.seckill.launcher.process.Parallel;
import dev.seckill.loadtest.client.Reply;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.Phaser;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Helpers that send requests with retries, in parallel or repeatedly. */
public final class Traffic {
    private static final Duration PACE = Duration.ofMillis(5);

    private Traffic() {}

    /** The replies to a run of requests, and how long the run took. */
    public record Run(List<Reply> replies, double seconds) {
        public long countOtherThan(String code) {
            return replies.stream().filter(reply -> !reply.code().equals(code)).count();
        }

        public Reply first(String code) {
            return replies.stream()
                    .filter(reply -> reply.code().equals(code))
                    .findFirst()
                    .orElseThrow(() -> new AssertionError("None of " + replies.size() + " replies was " + code));
        }
    }

    /** Retries after a 503, as the API tells clients to. */
    public static Reply answered(Supplier<Reply> call) {
        Reply first = call.get();
        return first.status() != 503 ? first : eventually().until(call::get, reply -> reply.status() != 503);
    }

    /** Retries after a 429 from the per-buyer rate limit, for tests that are about something else. */
    public static Reply withinTheBuyersLimit(Supplier<Reply> call) {
        Predicate<Reply> admitted =
                reply -> reply.status() != 429 || !reply.code().equals("RATE_LIMITED");
        Reply first = call.get();
        return admitted.test(first) ? first : eventually().until(call::get, admitted);
    }

    /** Makes the calls one after another on this many threads, and gives the results in the callers' order. */
    public static <T, R> List<R> onThreads(int count, List<T> callers, Function<T, R> call) {
        return Parallel.map(count, callers, call);
    }

    /** Makes each call on its own thread, and releases all the threads at the same moment. */
    public static <T, R> List<R> atOnce(List<T> callers, Function<T, R> call) {
        var gate = new Phaser(callers.size());
        try (var threads = Executors.newVirtualThreadPerTaskExecutor()) {
            List<CompletableFuture<R>> results = callers.stream()
                    .map(caller -> CompletableFuture.supplyAsync(
                            () -> {
                                gate.arriveAndAwaitAdvance();
                                return call.apply(caller);
                            },
                            threads))
                    .toList();
            return results.stream().map(CompletableFuture::join).toList();
        }
    }

    /** Makes numbered calls one after another, for this long and until one has been refused with the code. */
    public static Run repeatFor(Duration time, String refusal, IntFunction<Reply> call) {
        List<Reply> replies = new ArrayList<>();
        var refused = new AtomicBoolean();
        long start = System.nanoTime();
        eventually().pollInterval(PACE).until(() -> {
            replies.add(call.apply(replies.size()));
            refused.compareAndSet(false, replies.getLast().code().equals(refusal));
            return refused.get() && System.nanoTime() - start >= time.toNanos();
        });
        return new Run(replies, (System.nanoTime() - start) / 1e9);
    }
}
