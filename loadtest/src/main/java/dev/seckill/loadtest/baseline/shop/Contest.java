package dev.seckill.loadtest.baseline.shop;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.seckill.loadtest.baseline.Answer;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;

/** Tries again until an attempt is decided. Only a few try at once, since more would only undo each other's work. */
final class Contest {
    static final int CONTESTANTS = 4;
    static final Duration PATIENCE = Duration.ofSeconds(2);

    private static final long PAUSE_NANOS_MAX = 1_000_000;

    interface Attempt {
        /** {@link Answer#UNAVAILABLE} if it lost a race. */
        Answer run() throws SQLException, InterruptedException;
    }

    private final Semaphore places = new Semaphore(CONTESTANTS, true);

    Answer enter(Attempt attempt) throws SQLException, InterruptedException {
        long start = System.nanoTime();
        if (!places.tryAcquire(PATIENCE.toNanos(), NANOSECONDS)) {
            return Answer.UNAVAILABLE;
        }
        try {
            Answer answer = attempt.run();
            while (answer == Answer.UNAVAILABLE && System.nanoTime() - start < PATIENCE.toNanos()) {
                LockSupport.parkNanos(ThreadLocalRandom.current().nextLong(PAUSE_NANOS_MAX));
                answer = attempt.run();
            }
            return answer;
        } finally {
            places.release();
        }
    }
}
