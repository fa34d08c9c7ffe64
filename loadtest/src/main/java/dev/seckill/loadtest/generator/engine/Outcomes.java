package dev.seckill.loadtest.generator.engine;

import java.util.Set;

/** The outcomes that the generator names itself. Any other is an error code, or {@code HTTP_} and a status. */
public final class Outcomes {
    public static final String ACCEPTED = "ACCEPTED";
    /** No reply came in time. */
    public static final String TIMED_OUT = "TIMED_OUT";
    /** The connection broke, or what came over it was not HTTP. */
    public static final String CONNECTION_LOST = "CONNECTION_LOST";
    /** No connection came free in time. */
    public static final String NOT_SENT = "NOT_SENT";

    /** A reply lacked what the next step of a journey needs. */
    public static final String MALFORMED = "MALFORMED";

    public static final Set<String> UNANSWERED = Set.of(TIMED_OUT, CONNECTION_LOST, NOT_SENT);

    private Outcomes() {}
}
