package dev.seckill.common.loop;

import com.google.common.util.concurrent.Uninterruptibles;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.locks.LockSupport;

/** Background work that is done again and again, and outlives any error. */
public final class Loop {
    private static final Duration REST_AFTER_FAILURE = Duration.ofMillis(250);

    private final Duration rest;
    private final Runnable pass;
    private final Trouble trouble;
    private final Thread thread;
    private volatile boolean stopping;
    private volatile boolean lastPassOnStop;

    Loop(String name, Duration rest, Runnable pass) {
        this.rest = rest;
        this.pass = pass;
        this.trouble = new Trouble(name);
        this.thread = Thread.ofPlatform().name(name).daemon().unstarted(this::run);
    }

    /** Cuts the present or the next rest short. */
    public void wake() {
        LockSupport.unpark(thread);
    }

    /** For a loop that hands on what requests have left behind. */
    @CanIgnoreReturnValue
    public Loop withLastPassOnStop() {
        lastPassOnStop = true;
        return this;
    }

    void start() {
        thread.start();
    }

    void askToStop() {
        stopping = true;
        wake();
    }

    void awaitStop(Instant deadline) {
        Uninterruptibles.joinUninterruptibly(thread, Duration.between(Instant.now(), deadline));
    }

    private void run() {
        while (!stopping) {
            if (trouble.attempt(pass)) {
                LockSupport.parkNanos(rest.toNanos());
            } else {
                // Deaf to wake(), or steady traffic would turn an outage into a busy loop.
                Uninterruptibles.sleepUninterruptibly(REST_AFTER_FAILURE);
            }
        }
        if (lastPassOnStop) {
            trouble.attempt(pass);
        }
    }
}
