package dev.seckill.common.scheduling;

import com.google.common.util.concurrent.Uninterruptibles;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/**
 * A thread that repeats a task, and that other threads can wake when there is work for it. A task that only needs a
 * timer is a {@code @Scheduled} method or a {@link PerLaneTask} instead.
 */
public final class BackgroundWorker {
    private static final Duration DELAY_AFTER_FAILURE = Duration.ofMillis(250);

    private final Duration delay;
    private final Runnable task;
    private final FailureLogger failures;
    private final Thread thread;
    private volatile boolean stopping;
    private volatile boolean runOnStop;

    BackgroundWorker(String name, Duration delay, Runnable task) {
        this.delay = delay;
        this.task = task;
        this.failures = new FailureLogger(name);
        this.thread = Thread.ofPlatform().name(name).daemon().unstarted(this::run);
    }

    /** Runs the task now, or again as soon as the current run ends. */
    public void wake() {
        LockSupport.unpark(thread);
    }

    /** Runs the task once more at shutdown, so that it can pass on what the last requests left behind. */
    @CanIgnoreReturnValue
    public BackgroundWorker withFinalRunOnStop() {
        runOnStop = true;
        return this;
    }

    void start() {
        thread.start();
    }

    void askToStop() {
        stopping = true;
        wake();
    }

    void awaitStop(Duration timeout) {
        Uninterruptibles.joinUninterruptibly(thread, timeout);
    }

    private void run() {
        while (!stopping) {
            if (failures.attempt(task)) {
                LockSupport.parkNanos(delay.toNanos());
            } else {
                // This sleep ignores wake(), because steady traffic would otherwise turn an outage into a busy loop.
                Uninterruptibles.sleepUninterruptibly(DELAY_AFTER_FAILURE);
            }
        }
        if (runOnStop) {
            failures.attempt(task);
        }
    }
}
