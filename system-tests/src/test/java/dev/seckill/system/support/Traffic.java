package dev.seckill.system.support;

import static dev.seckill.system.support.Checks.eventually;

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
import java.util.function.Supplier;

/** Ways of sending requests. */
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

    /** Asks again after a 503, as the contract tells clients to. */
    public static Reply answered(Supplier<Reply> call) {
        Reply first = call.get();
        return first.status() != 503 ? first : eventually().until(call::get, reply -> reply.status() != 503);
    }

    /** Makes the calls from a thread each, all let go at the same moment. */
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
