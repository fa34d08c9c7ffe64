package dev.seckill.selling.catalogue;

import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;

import com.zaxxer.hikari.HikariDataSource;
import dev.seckill.common.id.Lane;
import dev.seckill.common.loop.Loops;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.SQLTransientConnectionException;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.flywaydb.core.Flyway;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.jdbc.datasource.AbstractDataSource;
import org.springframework.stereotype.Component;

/** A schema and a pool for each lane. Outside {@link #in} there is no lane, and so no connection. */
@Component
final class LaneDataSource extends AbstractDataSource implements AutoCloseable {
    private static final ThreadLocal<Lane> LANE = new ThreadLocal<>();

    private final Map<Lane, HikariDataSource> pools;
    private final Set<Lane> migrated = ConcurrentHashMap.newKeySet();

    LaneDataSource(
            @Value("${spring.datasource.url}") String server,
            @Value("${spring.datasource.username}") String user,
            @Value("${spring.datasource.password:}") String password,
            Loops loops) {
        this.pools = Lane.each(lane -> pool(lane, server, user, password));
        loops.inEachLane(Duration.ofMinutes(1), "catalogue-migration", lane -> {
            if (!migrated.contains(lane)) {
                Flyway.configure()
                        .locations("classpath:db/catalogue")
                        .schemas(schema(lane))
                        .dataSource(server, user, password)
                        .jdbcProperties(Map.of("connectTimeout", "2000"))
                        .load()
                        .migrate();
                migrated.add(lane);
            }
        });
    }

    <T> T in(Lane lane, Supplier<T> work) {
        checkState(LANE.get() == null, "Catalogue work cannot be nested");
        LANE.set(lane);
        try {
            return work.get();
        } finally {
            LANE.remove();
        }
    }

    @Override
    public Connection getConnection() throws SQLException {
        Lane lane = LANE.get();
        if (lane == null || !migrated.contains(lane)) {
            throw new SQLTransientConnectionException(
                    lane == null ? "No lane is chosen" : "Its schema is not ready yet");
        }
        return requireNonNull(pools.get(lane)).getConnection();
    }

    @Override
    public Connection getConnection(String user, String password) throws SQLException {
        throw new SQLFeatureNotSupportedException();
    }

    @Override
    public void close() {
        pools.values().forEach(HikariDataSource::close);
    }

    private static String schema(Lane lane) {
        return "seckill_catalogue_" + lane.label();
    }

    private static HikariDataSource pool(Lane lane, String server, String user, String password) {
        var pool = new HikariDataSource();
        pool.setPoolName("catalogue-" + lane.label());
        pool.setCatalog(schema(lane));
        pool.setJdbcUrl(server);
        pool.setUsername(user);
        pool.setPassword(password);
        pool.setMaximumPoolSize(8);
        pool.setMinimumIdle(1);
        pool.setInitializationFailTimeout(-1);
        pool.setConnectionTimeout(2000);
        pool.setValidationTimeout(1000);
        pool.setTransactionIsolation("TRANSACTION_READ_COMMITTED");
        pool.setConnectionInitSql("SET innodb_lock_wait_timeout = 3");
        pool.addDataSourceProperty("connectTimeout", "2000");
        pool.addDataSourceProperty("socketTimeout", "20000");
        pool.addDataSourceProperty("characterEncoding", "UTF-8");
        pool.addDataSourceProperty("connectionTimeZone", "UTC");
        return pool;
    }
}
