package dev.seckill.selling.catalogue;

import com.zaxxer.hikari.HikariDataSource;
import com.zaxxer.hikari.SQLExceptionOverride;
import java.sql.SQLException;
import java.util.Set;

/**
 * Replaces a pool's connections when its server refuses a write or stops answering. A demoted primary keeps its connections open,
 * and only a new connection reaches the new primary.
 */
record DemotedPrimaryEvictor(HikariDataSource pool) implements SQLExceptionOverride {
    /** The first two say that the server is read-only, and the others that Group Replication refused a commit. */
    private static final Set<Integer> DEMOTED = Set.of(1290, 1836, 3100, 3101);

    /** A server that has stopped answering may return as a former primary, whose rows are old. */
    private static final String CONNECTION_LOST = "08S01";

    @java.lang.Override
    public Override adjudicate(SQLException failure) {
        if (DEMOTED.contains(failure.getErrorCode()) || CONNECTION_LOST.equals(failure.getSQLState())) {
            pool.getHikariPoolMXBean().softEvictConnections();
        }
        return Override.CONTINUE_EVICT;
    }
}
