package dev.seckill.gateway.limit;

import com.google.common.base.Ticker;
import java.util.concurrent.atomic.AtomicLong;

/** A token bucket that is stored as one number: the time at which it will be full again. It refills evenly, not once a second. */
public final class TokenBucket {
    static final long REFUSED = Long.MIN_VALUE;

    private final Ticker ticker;
    private final AtomicLong fullAt;

    public TokenBucket(Ticker ticker) {
        this.ticker = ticker;
        this.fullAt = new AtomicLong(ticker.read());
    }

    public boolean tryAcquire(double perSecond, double burst) {
        long refillNanos = (long) (Math.max(1, burst) * intervalNanos(perSecond));
        while (true) {
            long before = fullAt.get();
            long now = ticker.read();
            // If the rate has been raised, an empty bucket must refill at the new rate and not at the old one.
            long capped = now + Math.min(before - now, refillNanos);
            long acquired = afterAcquiring(capped, now, perSecond, burst);
            long after = acquired == REFUSED ? capped : acquired;
            if (after == before || fullAt.compareAndSet(before, after)) {
                return acquired != REFUSED;
            }
        }
    }

    /** Returns when the bucket will be full after one more token is taken, or {@link #REFUSED}. Times are in nanoseconds. */
    static long afterAcquiring(long fullAt, long now, double perSecond, double burst) {
        long interval = intervalNanos(perSecond);
        long debt = Math.max(0, fullAt - now) + interval;
        return debt <= Math.max(1, burst) * interval ? now + debt : REFUSED;
    }

    private static long intervalNanos(double perSecond) {
        return (long) (1e9 / perSecond);
    }
}
