package dev.seckill.loadtest.generator.engine;

/** When each request of a run is due. Requests are numbered from 0, and times are nanoseconds into the run. */
public interface Arrivals {
    long NEVER = Long.MAX_VALUE;

    /** Returns when the request is due, or {@link #NEVER} once the run has no more requests. */
    long dueAt(long request, long now);

    /** Returns how many requests are due up to that time. */
    long dueBy(long time);
}
