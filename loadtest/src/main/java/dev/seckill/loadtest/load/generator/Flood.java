package dev.seckill.loadtest.load.generator;

import java.time.Duration;

/** No timetable: a connection sends again as soon as it is answered. That finds a peak rate, but hides stalls. */
public record Flood(long requestsMax, Duration timeMax) implements Arrivals {
    @Override
    public long dueAt(long request, long now) {
        return request < requestsMax && now < timeMax.toNanos() ? now : NEVER;
    }

    @Override
    public long dueBy(long time) {
        return 0;
    }
}
