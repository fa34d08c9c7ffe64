package dev.seckill.system.support;

import java.time.Duration;

/** Measures elapsed time, for tests of a time limit or a rate. */
public final class Stopwatch {
    /** How much earlier than its nominal time a service's coarse timer may fire. */
    public static final Duration TIMER_TOLERANCE = Duration.ofMillis(500);

    private final long start = System.nanoTime();

    public Duration elapsed() {
        return Duration.ofNanos(System.nanoTime() - start);
    }

    public double seconds() {
        return elapsed().toNanos() / 1e9;
    }
}
