package dev.seckill.loadtest.fault;

import dev.seckill.loadtest.client.Await;
import dev.seckill.loadtest.client.BackgroundTasks;
import dev.seckill.loadtest.client.RecordingBuyer;
import dev.seckill.loadtest.fault.injection.FaultContext;
import java.time.Duration;
import java.util.SplittableRandom;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;

/** Buyers who keep arriving, whatever answers they get. */
final class Traffic implements AutoCloseable {

    /**
     * Arrivals slow down in proportion once more buyers than this are unfinished. Each of those retries until it is answered,
     * so at a fixed pace a small machine could be left with more retries than it can ever work off.
     */
    private static final int UNFINISHED_AT_FULL_PACE = 50;

    private static final int ARRIVALS_MAX = 20_000;
    private static final int ONE_GOES_ASIDE_IN = 8;

    private final BackgroundTasks tasks = new BackgroundTasks();
    private final Semaphore unitsToKeep;
    private final Duration betweenArrivals;

    /** This bounds the claims in flight. Without it, a cold service on a small machine might never catch up. */
    private final Semaphore claimsUnanswered = new Semaphore(24);

    private final AtomicInteger unfinished = new AtomicInteger();
    private volatile boolean over;

    /** Buyers keep at most half of the stock and give the rest back, so the sale never stays sold out. */
    Traffic(int stock, Duration betweenArrivals) {
        this.betweenArrivals = betweenArrivals;
        this.unitsToKeep = new Semaphore(stock / 2);
    }

    void start(BuyerFactory buyerFactory, String saleId, String sideSaleId, SplittableRandom random) {
        tasks.add(() -> {
            for (int arrivals = 0; !over && arrivals < ARRIVALS_MAX; arrivals++) {
                RecordingBuyer buyer =
                        buyerFactory.newBuyer(random.nextInt(ONE_GOES_ASIDE_IN) == 0 ? sideSaleId : saleId);
                claimsUnanswered.acquireUninterruptibly();
                var session = new BuyerSession(buyer, random.split(), unitsToKeep, tasks, claimsUnanswered::release);
                int crowd = Math.max(unfinished.incrementAndGet(), UNFINISHED_AT_FULL_PACE);
                tasks.add(() -> {
                    try {
                        session.run();
                    } finally {
                        unfinished.decrementAndGet();
                    }
                });
                Await.elapse(betweenArrivals.multipliedBy(crowd).dividedBy(UNFINISHED_AT_FULL_PACE));
            }
        });
    }

    void alongside(Runnable work) {
        tasks.add(work);
    }

    /** Stops new buyers from arriving, and waits for the current ones to finish. */
    void finish() {
        over = true;
        FaultContext.waitUntil("every buyer had finished", tasks::isDone);
    }

    @Override
    public void close() {
        over = true;
        tasks.close();
    }
}
