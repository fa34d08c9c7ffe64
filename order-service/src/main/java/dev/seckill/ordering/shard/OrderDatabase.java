package dev.seckill.ordering.shard;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import com.zaxxer.hikari.HikariDataSource;
import dev.seckill.common.metrics.MigrationsHealthIndicator;
import java.util.List;
import java.util.Map;
import javax.sql.DataSource;
import org.flywaydb.core.Flyway;

/** The connection pools of one order database, and the migration of its schema. */
final class OrderDatabase implements AutoCloseable {
    private final DatabaseId id;
    private final MysqlServer server;
    private final Map<Workload, HikariDataSource> pools;
    private final DemotedPrimaryEvictor evictor = new DemotedPrimaryEvictor();
    private volatile boolean migrated;

    OrderDatabase(DatabaseId id, MysqlServer server) {
        this.id = id;
        this.server = server;
        this.pools = Maps.toMap(List.of(Workload.values()), this::poolFor);
    }

    private HikariDataSource poolFor(Workload workload) {
        var pool = new HikariDataSource();
        pool.setPoolName("orders-" + id + "-" + workload);
        pool.setJdbcUrl(server.url());
        pool.setUsername(server.user());
        pool.setPassword(server.password());
        pool.setCatalog(id.schema());
        // A read needs no commit, and a write would pay two round trips to switch auto-commit off and on again.
        pool.setAutoCommit(workload == Workload.READS);
        // READ COMMITTED takes no gap locks, so expiry, payments and intake do not block each other.
        pool.setTransactionIsolation("TRANSACTION_READ_COMMITTED");
        pool.setConnectionInitSql("SET innodb_lock_wait_timeout = " + workload.lockWaitSeconds());
        pool.setMinimumIdle(1);
        pool.setMaximumPoolSize(workload.connectionsIn(id.lane()));
        pool.setConnectionTimeout(2000);
        pool.setValidationTimeout(1000);
        pool.setInitializationFailTimeout(-1);
        evictor.watch(pool);
        Map.of(
                        "connectTimeout",
                        "2000",
                        "socketTimeout",
                        Long.toString(workload.replyTimeout().toMillis()),
                        "characterEncoding",
                        "UTF-8",
                        "connectionTimeZone",
                        "UTC",
                        "rewriteBatchedStatements",
                        "true",
                        // Statements are cached because the driver parses their text character by character, which
                        // costs more than running most of them.
                        "cachePrepStmts",
                        "true",
                        "prepStmtCacheSize",
                        "128",
                        "prepStmtCacheSqlLimit",
                        "2048",
                        "useLocalSessionState",
                        "true")
                .forEach(pool::addDataSourceProperty);
        return pool;
    }

    boolean isOpen() {
        return migrated;
    }

    void migrateOnce(ShardLayout layout, MigrationsHealthIndicator health) {
        if (!migrated) {
            layout.requireSafeToOpen(id.number());
            health.run(
                    id.schema(),
                    Flyway.configure()
                            .dataSource(server.url(), server.user(), server.password())
                            .jdbcProperties(Map.of("connectTimeout", "2000"))
                            .schemas(id.schema())
                            .locations("classpath:db/ledger")
                            .load()::migrate);
            migrated = true;
        }
    }

    DataSource pool(Workload workload) {
        return requireNonNull(pools.get(workload));
    }

    @Override
    public void close() {
        pools.values().forEach(HikariDataSource::close);
    }
}
