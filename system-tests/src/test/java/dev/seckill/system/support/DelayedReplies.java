package dev.seckill.system.support;

import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** Keeps deliveries waiting for their replies until it is closed, and counts how many are open at once. */
public final class DelayedReplies implements AutoCloseable {
    /** This is well below the sender's 10 s timeout, after which a delivery would wrongly still count as open here. */
    private static final Duration LONGEST = Duration.ofSeconds(3);

    private final CountDownLatch closed = new CountDownLatch(1);
    private final AtomicInteger arrived = new AtomicInteger();
    private final AtomicInteger open = new AtomicInteger();
    private final AtomicInteger mostOpen = new AtomicInteger();

    DelayedReplies() {}

    public int arrived() {
        return arrived.get();
    }

    public int mostOpenAtOnce() {
        return mostOpen.get();
    }

    @Override
    public void close() {
        closed.countDown();
    }

    void await() {
        mostOpen.accumulateAndGet(open.incrementAndGet(), Math::max);
        arrived.incrementAndGet();
        try {
            closed.await(LONGEST.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            open.decrementAndGet();
        }
    }
}
