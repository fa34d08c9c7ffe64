package dev.seckill.loadtest.generator.engine;

import java.time.Duration;

/** Closed-loop load: a connection sends again as soon as it is answered. This finds a peak rate, but hides stalls. */
public record ClosedLoopArrivals(long requestsMax, Duration timeMax) implements Arrivals {
    @Override
    public long dueAt(long request, long now) {
        return request < requestsMax && now < timeMax.toNanos() ? now : NEVER;
    }

    @Override
    public long dueBy(long time) {
        return 0;
    }
}
