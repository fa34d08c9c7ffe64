package dev.seckill.selling.catalogue;

import static com.google.common.base.Preconditions.checkState;

import com.zaxxer.hikari.HikariDataSource;
import dev.seckill.common.id.Lane;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.datasource.lookup.AbstractRoutingDataSource;
import org.springframework.stereotype.Component;

/** Routes each connection to the pool of the current lane. Outside {@link #in} there is no lane, and so no connection. */
@Component
final class LaneRoutingDataSource extends AbstractRoutingDataSource implements AutoCloseable {
    private static final ThreadLocal<Lane> LANE = new ThreadLocal<>();

    private final Map<Lane, HikariDataSource> pools;
    private final CatalogueMigrationTask migration;

    LaneRoutingDataSource(CatalogueProperties server, CatalogueMigrationTask migration) {
        this.pools = Lane.each(lane -> pool(lane, server));
        this.migration = migration;
        setTargetDataSources(Map.copyOf(pools));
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
        if (lane == null || !migration.isDone(lane)) {
            throw new SQLTransientConnectionException(
                    lane == null ? "No lane is chosen" : "Its schema is not ready yet");
        }
        return super.getConnection();
    }

    @Override
    protected @Nullable Object determineCurrentLookupKey() {
        return LANE.get();
    }

    @Override
    public void close() {
        pools.values().forEach(HikariDataSource::close);
    }

    private static HikariDataSource pool(Lane lane, CatalogueProperties server) {
        var pool = new HikariDataSource();
        pool.setPoolName("catalogue-" + lane.label());
        pool.setCatalog(CatalogueMigrationTask.schema(lane));
        pool.setJdbcUrl(server.url());
        pool.setUsername(server.username());
        pool.setPassword(server.password());
        pool.setMaximumPoolSize(8);
        pool.setMinimumIdle(1);
        pool.setInitializationFailTimeout(-1);
        pool.setConnectionTimeout(2000);
        pool.setValidationTimeout(1000);
        pool.setExceptionOverride(new DemotedPrimaryEvictor(pool));
        pool.setTransactionIsolation("TRANSACTION_READ_COMMITTED");
        pool.setConnectionInitSql("SET innodb_lock_wait_timeout = 3");
        pool.addDataSourceProperty("connectTimeout", "2000");
        pool.addDataSourceProperty("socketTimeout", "20000");
        pool.addDataSourceProperty("characterEncoding", "UTF-8");
        pool.addDataSourceProperty("connectionTimeZone", "UTC");
        return pool;
    }
}
