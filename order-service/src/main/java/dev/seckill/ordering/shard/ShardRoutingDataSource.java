package dev.seckill.ordering.shard;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;

import dev.seckill.common.id.Lane;
import dev.seckill.common.metrics.MigrationsHealthIndicator;
import dev.seckill.common.problem.StoreUnavailableException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.datasource.lookup.AbstractRoutingDataSource;

/** Routes each connection to the pool of the current lane, order database and workload. There is no default. */
final class ShardRoutingDataSource extends AbstractRoutingDataSource implements AutoCloseable {
    private static final ThreadLocal<Route> ROUTE = new ThreadLocal<>();

    private final Map<DatabaseId, OrderDatabase> databases = new LinkedHashMap<>();
    private final ShardLayout layout;
    private boolean layoutRecorded;

    private record Route(DatabaseId database, Workload workload) {}

    ShardRoutingDataSource(List<MysqlServer> servers) {
        this.layout = new ShardLayout(servers);
        layout.requireUnchanged();

        Map<Object, Object> pools = new HashMap<>();
        for (Lane lane : Lane.values()) {
            for (int number = 0; number < servers.size(); number++) {
                var id = new DatabaseId(lane, number);
                var database = new OrderDatabase(id, servers.get(number));
                databases.put(id, database);
                for (Workload workload : Workload.values()) {
                    pools.put(new Route(id, workload), database.pool(workload));
                }
            }
        }
        setTargetDataSources(pools);
        initialize();
    }

    Set<DatabaseId> databases() {
        return databases.keySet();
    }

    <T> T routeTo(DatabaseId database, Workload workload, Supplier<T> work) {
        checkArgument(databases.containsKey(database), "Order database %s is not in seckill.order-databases", database);
        checkState(ROUTE.get() == null, "Work in the order databases cannot be nested");
        ROUTE.set(new Route(database, workload));
        try {
            return work.get();
        } finally {
            ROUTE.remove();
        }
    }

    DatabaseId current() {
        return requireNonNull(ROUTE.get(), "No order database is chosen").database();
    }

    void migrateOnce(DatabaseId database, MigrationsHealthIndicator health) {
        requireNonNull(databases.get(database)).migrateOnce(layout, health);
    }

    /** Tells each database which others exist, once all of them have been migrated. */
    void recordLayoutOnce() {
        if (layoutRecorded || !databases.values().stream().allMatch(OrderDatabase::isOpen)) {
            return;
        }
        for (Map.Entry<DatabaseId, OrderDatabase> database : databases.entrySet()) {
            if (database.getKey().lane() == Lane.REAL) {
                try (Connection connection =
                        database.getValue().pool(Workload.BACKGROUND).getConnection()) {
                    layout.writeTo(connection);
                    connection.commit();
                } catch (SQLException e) {
                    throw new StoreUnavailableException(
                            "Order database " + database.getKey().number(), e);
                }
            }
        }
        layoutRecorded = true;
    }

    @Override
    public Connection getConnection() throws SQLException {
        Route route = ROUTE.get();
        if (route == null || !requireNonNull(databases.get(route.database())).isOpen()) {
            throw new SQLTransientConnectionException(
                    route == null ? "No order database is chosen" : "Its schema is not ready yet");
        }
        return super.getConnection();
    }

    @Override
    protected @Nullable Object determineCurrentLookupKey() {
        return ROUTE.get();
    }

    @Override
    public void close() {
        databases.values().forEach(OrderDatabase::close);
    }
}
