package dev.seckill.ordering.shard;

import com.zaxxer.hikari.HikariDataSource;
import dev.seckill.common.id.Lane;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.util.Map;
import org.flywaydb.core.Flyway;

/** The pool of one order database. It lends no connection before the schema is up to date. */
final class Database implements AutoCloseable {
    private final DatabaseId id;
    private final Server server;
    private final HikariDataSource pool = new HikariDataSource();
    private volatile boolean migrated;

    Database(DatabaseId id, Server server) {
        this.id = id;
        this.server = server;
        pool.setPoolName("orders-" + id);
        pool.setJdbcUrl(server.url());
        pool.setUsername(server.user());
        pool.setPassword(server.password());
        pool.setCatalog(id.schema());
        pool.setAutoCommit(false);
        // Without gap locks, expiry, payments and intake do not stand in each other's way.
        pool.setTransactionIsolation("TRANSACTION_READ_COMMITTED");
        pool.setConnectionInitSql("SET innodb_lock_wait_timeout = 8");
        pool.setMinimumIdle(2);
        pool.setMaximumPoolSize(id.lane() == Lane.REAL ? 16 : 8);
        pool.setConnectionTimeout(2000);
        pool.setValidationTimeout(1000);
        pool.setInitializationFailTimeout(-1);
        Map.of(
                        "connectTimeout", "2000",
                        "socketTimeout", "20000",
                        "characterEncoding", "UTF-8",
                        "connectionTimeZone", "UTC",
                        "rewriteBatchedStatements", "true",
                        "useLocalSessionState", "true")
                .forEach(pool::addDataSourceProperty);
    }

    boolean isOpen() {
        return migrated;
    }

    void migrateOnce(Layout layout) {
        if (!migrated) {
            layout.requireSafeToOpen(id.number());
            Flyway.configure()
                    .dataSource(server.url(), server.user(), server.password())
                    .jdbcProperties(Map.of("connectTimeout", "2000"))
                    .schemas(id.schema())
                    .locations("classpath:db/ledger")
                    .load()
                    .migrate();
            migrated = true;
        }
    }

    Connection connect() throws SQLException {
        if (!migrated) {
            throw new SQLTransientConnectionException("Its schema is not ready yet");
        }
        return pool.getConnection();
    }

    @Override
    public void close() {
        pool.close();
    }
}
