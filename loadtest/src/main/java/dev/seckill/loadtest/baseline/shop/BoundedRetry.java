package dev.seckill.loadtest.baseline.shop;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.seckill.loadtest.baseline.Answer;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;

/** Repeats an attempt that lost a race. Only a few run at once, because more would just conflict with each other. */
final class BoundedRetry {
    static final int CONCURRENCY = 4;
    static final Duration TIMEOUT = Duration.ofSeconds(2);

    private static final long PAUSE_NANOS_MAX = 1_000_000;

    interface Attempt {
        /** Returns {@link Answer#UNAVAILABLE} if the attempt lost a race. */
        Answer run() throws SQLException, InterruptedException;
    }

    private final Semaphore places = new Semaphore(CONCURRENCY, true);

    Answer enter(Attempt attempt) throws SQLException, InterruptedException {
        long start = System.nanoTime();
        if (!places.tryAcquire(TIMEOUT.toNanos(), NANOSECONDS)) {
            return Answer.UNAVAILABLE;
        }
        try {
            Answer answer = attempt.run();
            while (answer == Answer.UNAVAILABLE && System.nanoTime() - start < TIMEOUT.toNanos()) {
                LockSupport.parkNanos(ThreadLocalRandom.current().nextLong(PAUSE_NANOS_MAX));
                answer = attempt.run();
            }
            return answer;
        } finally {
            places.release();
        }
    }
}
