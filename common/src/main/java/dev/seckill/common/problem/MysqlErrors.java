package dev.seckill.common.problem;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The errors of MySQL to which both services that use it must react in the same way. */
public final class MysqlErrors {
    /** The first two say that the server is read-only, and the others that Group Replication refused a commit. */
    private static final Set<Integer> DEMOTED = Set.of(1290, 1836, 3100, 3101);

    /** A server that has stopped answering may return as a former primary, whose rows are old. */
    private static final String CONNECTION_LOST = "08S01";

    private MysqlErrors() {}

    /** Returns whether the server that gave this error may no longer be the primary. */
    public static boolean suggestsFailover(int errorCode, @Nullable String sqlState) {
        return DEMOTED.contains(errorCode) || CONNECTION_LOST.equals(sqlState);
    }
}
