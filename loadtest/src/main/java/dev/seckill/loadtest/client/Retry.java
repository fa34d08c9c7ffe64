package dev.seckill.loadtest.client;

import java.time.Duration;
import java.time.Instant;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Repeats a call at growing intervals, for a bounded time, and returns the last outcome. */
public final class Retry {

    private static final Duration GIVE_UP_AFTER = Duration.ofMinutes(2);
    private static final long FIRST_PAUSE_MILLIS = 150;
    private static final long LONGEST_PAUSE_MILLIS = 2_000;

    private Retry() {}

    public static Call whileInDoubt(Supplier<Call> attempt) {
        return until(call -> !call.inDoubt(), attempt);
    }

    public static Call until(Predicate<Call> settled, Supplier<Call> attempt) {
        Instant deadline = Instant.now().plus(GIVE_UP_AFTER);
        long pause = FIRST_PAUSE_MILLIS;
        Call call = attempt.get();
        while (!settled.test(call) && call.answeredAt().isBefore(deadline)) {
            Await.elapse(Duration.ofMillis(pause));
            pause = Math.min(2 * pause, LONGEST_PAUSE_MILLIS);
            call = attempt.get();
        }
        return call;
    }
}
