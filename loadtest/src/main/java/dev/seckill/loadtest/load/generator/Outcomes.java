package dev.seckill.loadtest.load.generator;

import java.util.Set;

/** How a request can end, besides with a problem's code or with {@code HTTP_} and a status. */
public final class Outcomes {
    public static final String ACCEPTED = "ACCEPTED";
    /** No reply came in time. */
    public static final String TIMED_OUT = "TIMED_OUT";
    /** The connection broke, or what came over it was not HTTP. */
    public static final String CONNECTION_LOST = "CONNECTION_LOST";
    /** No connection came free in time. */
    public static final String NOT_SENT = "NOT_SENT";

    public static final Set<String> UNANSWERED = Set.of(TIMED_OUT, CONNECTION_LOST, NOT_SENT);

    private Outcomes() {}
}
