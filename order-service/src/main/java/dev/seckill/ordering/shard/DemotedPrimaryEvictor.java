package dev.seckill.ordering.shard;

import com.google.common.util.concurrent.RateLimiter;
import com.zaxxer.hikari.HikariDataSource;
import com.zaxxer.hikari.HikariPoolMXBean;
import com.zaxxer.hikari.SQLExceptionOverride;
import dev.seckill.common.problem.MysqlErrors;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * Replaces every connection to one order database when its server refuses a write or stops answering. A demoted primary keeps its
 * connections open, so HikariCP would go on using them, while a new connection reaches the new primary. The pools that
 * only read are emptied too, because they would never see the refusal and would read old rows.
 */
final class DemotedPrimaryEvictor implements SQLExceptionOverride {
    private final List<HikariDataSource> pools = new CopyOnWriteArrayList<>();

    /** A server that stays read-only would otherwise get new connections for every refused write. */
    private final RateLimiter evictions = RateLimiter.create(1);

    void watch(HikariDataSource pool) {
        pools.add(pool);
        pool.setExceptionOverride(this);
    }

    @java.lang.Override
    public Override adjudicate(SQLException failure) {
        if (MysqlErrors.suggestsFailover(failure.getErrorCode(), failure.getSQLState()) && evictions.tryAcquire()) {
            for (HikariDataSource pool : pools) {
                HikariPoolMXBean started = pool.getHikariPoolMXBean();
                if (started != null) {
                    started.softEvictConnections();
                }
            }
        }
        // MUST_EVICT would close the connection before the rollback, whose failure would then hide the cause.
        return Override.CONTINUE_EVICT;
    }
}
