package dev.seckill.gateway.limit;

import java.util.concurrent.atomic.AtomicLong;

/** A token bucket kept as one number: when it will be full again. It refills evenly, not once a second. */
public final class TokenBucket {
    static final long REFUSED = Long.MIN_VALUE;

    private final AtomicLong fullAt = new AtomicLong(System.nanoTime());

    public boolean take(double perSecond, double burst) {
        long now = System.nanoTime();
        while (true) {
            long before = fullAt.get();
            long after = afterTaking(before, now, perSecond, burst);
            if (after == REFUSED || fullAt.compareAndSet(before, after)) {
                return after != REFUSED;
            }
        }
    }

    /** Times are in nanoseconds. */
    static long afterTaking(long fullAt, long now, double perSecond, double burst) {
        long interval = (long) (1e9 / perSecond);
        long debt = Math.max(0, fullAt - now) + interval;
        return debt <= Math.max(1, burst) * interval ? now + debt : REFUSED;
    }
}
