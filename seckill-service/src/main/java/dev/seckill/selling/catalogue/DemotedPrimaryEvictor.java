package dev.seckill.selling.catalogue;

import com.zaxxer.hikari.HikariDataSource;
import com.zaxxer.hikari.SQLExceptionOverride;
import dev.seckill.common.problem.MysqlErrors;
import java.sql.SQLException;

/**
 * Replaces a pool's connections when its server refuses a write or stops answering. A demoted primary keeps its connections open,
 * and only a new connection reaches the new primary.
 */
record DemotedPrimaryEvictor(HikariDataSource pool) implements SQLExceptionOverride {
    @java.lang.Override
    public Override adjudicate(SQLException failure) {
        if (MysqlErrors.suggestsFailover(failure.getErrorCode(), failure.getSQLState())) {
            pool.getHikariPoolMXBean().softEvictConnections();
        }
        return Override.CONTINUE_EVICT;
    }
}
