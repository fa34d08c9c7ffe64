package dev.seckill.selling.catalogue;

import com.zaxxer.hikari.HikariDataSource;
import com.zaxxer.hikari.SQLExceptionOverride;
import java.sql.SQLException;
import java.util.Set;

/**
 * Replaces a pool's connections when its server refuses a write as read-only. A demoted primary keeps its connections open,
 * and only a new connection reaches the new primary.
 */
record DemotedPrimaryEvictor(HikariDataSource pool) implements SQLExceptionOverride {
    /** MySQL's ER_OPTION_PREVENTS_STATEMENT and ER_READ_ONLY_MODE. */
    private static final Set<Integer> READ_ONLY_ERRORS = Set.of(1290, 1836);

    @java.lang.Override
    public Override adjudicate(SQLException failure) {
        if (READ_ONLY_ERRORS.contains(failure.getErrorCode())) {
            pool.getHikariPoolMXBean().softEvictConnections();
        }
        return Override.CONTINUE_EVICT;
    }
}
