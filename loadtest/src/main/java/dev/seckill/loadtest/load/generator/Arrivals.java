package dev.seckill.loadtest.load.generator;

/** When each request of a run is due. Requests are numbered from 0, and times are nanoseconds into the run. */
public interface Arrivals {
    long NEVER = Long.MAX_VALUE;

    /** {@link #NEVER} once the run has no more requests. */
    long dueAt(long request, long now);

    /** How many requests the timetable holds up to that time. */
    long dueBy(long time);
}
