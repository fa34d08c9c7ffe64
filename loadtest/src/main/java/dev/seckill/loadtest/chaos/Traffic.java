package dev.seckill.loadtest.chaos;

import dev.seckill.loadtest.chaos.fault.Scene;
import dev.seckill.loadtest.client.Await;
import dev.seckill.loadtest.client.Crowd;
import dev.seckill.loadtest.client.Shopper;
import java.time.Duration;
import java.util.SplittableRandom;
import java.util.concurrent.Semaphore;

/** Buyers who arrive at a steady pace, whatever answers they get. */
final class Traffic implements AutoCloseable {

    private static final Duration BETWEEN_ARRIVALS = Duration.ofMillis(20);
    private static final int ARRIVALS_MAX = 20_000;
    private static final int ONE_GOES_ASIDE_IN = 8;

    private final Crowd crowd = new Crowd();
    private final Semaphore unitsToKeep;

    /** On a small machine, buyers who came on regardless would keep a cold service from ever catching up. */
    private final Semaphore claimsUnanswered = new Semaphore(24);

    private volatile boolean over;

    /** Buyers keep half of the stock at most. The rest goes round, so the sale cannot sell out for good. */
    Traffic(int stock) {
        this.unitsToKeep = new Semaphore(stock / 2);
    }

    void start(Entrance entrance, String saleId, String sideSaleId, SplittableRandom random) {
        crowd.add(() -> {
            for (int arrivals = 0; !over && arrivals < ARRIVALS_MAX; arrivals++) {
                Shopper shopper = entrance.newBuyer(random.nextInt(ONE_GOES_ASIDE_IN) == 0 ? sideSaleId : saleId);
                claimsUnanswered.acquireUninterruptibly();
                crowd.add(new Visit(shopper, random.split(), unitsToKeep, crowd, claimsUnanswered::release));
                Await.elapse(BETWEEN_ARRIVALS);
            }
        });
    }

    void alongside(Runnable work) {
        crowd.add(work);
    }

    /** No more buyers come, and those who are there finish. */
    void finish() {
        over = true;
        Scene.waitUntil("every buyer had finished", crowd::isDone);
    }

    @Override
    public void close() {
        over = true;
        crowd.close();
    }
}
