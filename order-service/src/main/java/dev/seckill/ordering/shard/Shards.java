package dev.seckill.ordering.shard;

import static com.google.common.base.Preconditions.checkArgument;

import com.baomidou.mybatisplus.core.MybatisConfiguration;
import com.google.common.base.Throwables;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.seckill.common.id.Lane;
import dev.seckill.common.id.OrderId;
import dev.seckill.common.loop.Loops;
import dev.seckill.common.problem.StoreUnavailable;
import java.sql.Connection;
import java.sql.DataTruncation;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.SQLIntegrityConstraintViolationException;
import java.sql.SQLSyntaxErrorException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.ibatis.exceptions.PersistenceException;
import org.apache.ibatis.session.LocalCacheScope;
import org.apache.ibatis.session.SqlSession;
import org.apache.ibatis.session.SqlSessionFactory;
import org.apache.ibatis.session.defaults.DefaultSqlSessionFactory;

/** The one way into the order databases. The caller always names lane and database; there is no default. */
public final class Shards implements AutoCloseable {
    /** MySQL drops a connection that is silent this long in a write, so a frozen instance cannot keep a sale locked. */
    private static final Duration SILENCE_MAX = Duration.ofSeconds(6);

    private static final int ATTEMPTS = 4;
    private static final int DUPLICATE_KEY = 1062;
    private static final int DEADLOCK = 1213;

    private final Map<DatabaseId, Database> databases = new LinkedHashMap<>();
    private final SqlSessionFactory sessions;
    private final Layout layout;
    private boolean layoutWritten;

    public interface Work<T> {
        T in(Transaction transaction) throws SQLException;
    }

    public Shards(List<Server> servers, List<Class<?>> mappers, List<Class<?>> busiestRows, Loops loops) {
        this.layout = new Layout(servers);
        layout.requireUnchanged();
        var configuration = new MybatisConfiguration();
        configuration.setArgNameBasedConstructorAutoMapping(true);
        configuration.setLocalCacheScope(LocalCacheScope.STATEMENT);
        configuration.getTypeHandlerRegistry().register(Instant.class, new TimesAsText());
        busiestRows.forEach(type -> RecordReader.register(type, configuration.getTypeHandlerRegistry()));
        mappers.forEach(configuration::addMapper);
        this.sessions = new DefaultSqlSessionFactory(configuration);
        for (Lane lane : Lane.values()) {
            for (int number = 0; number < servers.size(); number++) {
                var id = new DatabaseId(lane, number);
                var database = new Database(id, servers.get(number));
                databases.put(id, database);
                loops.every(Duration.ofMinutes(1), "migration-" + id, () -> database.migrateOnce(layout));
            }
        }
        loops.every(Duration.ofSeconds(1), "shard-layout", this::writeLayoutOnce);
    }

    public List<DatabaseId> databases() {
        return List.copyOf(databases.keySet());
    }

    public List<DatabaseId> databases(Lane lane) {
        return databases.keySet().stream().filter(id -> id.lane() == lane).toList();
    }

    public boolean has(DatabaseId id) {
        return databases.containsKey(id);
    }

    public <T> T read(DatabaseId id, Work<T> work) {
        Database database = databases.get(id);
        checkArgument(database != null, "Order database %s is not in seckill.order-databases", id);
        for (int attempt = 1; ; attempt++) {
            try (Connection connection = database.connect();
                    SqlSession session = sessions.openSession(connection)) {
                return work.in(new Transaction(id, session));
            } catch (SQLException | PersistenceException e) {
                if (attempt == ATTEMPTS || !lostARace(e)) {
                    throw isOutage(e)
                            ? new StoreUnavailable("Order database " + id.number(), e)
                            : new IllegalStateException(e);
                }
            }
        }
    }

    /** What each database of a lane gives, one after another. */
    public <T> Stream<T> readAll(Lane lane, Work<List<T>> work) {
        return databases(lane).stream().flatMap(database -> read(database, work).stream());
    }

    /** What the first database to have it gives. One that is down matters only if no other has it. */
    public <T> Optional<T> search(Lane lane, Work<Optional<T>> work) {
        StoreUnavailable outage = null;
        for (DatabaseId database : databases(lane)) {
            try {
                Optional<T> found = read(database, work);
                if (found.isPresent()) {
                    return found;
                }
            } catch (StoreUnavailable e) {
                outage = e;
            }
        }
        if (outage != null) {
            throw outage;
        }
        return Optional.empty();
    }

    /** The database that an id names. Money for an order in one that does not exist is still money: the first keeps it. */
    public DatabaseId forMoneyOf(Lane lane, OrderId order) {
        DatabaseId named = DatabaseId.of(lane, order);
        return has(named) ? named : new DatabaseId(lane, 0);
    }

    /** Commits what the work did. Work that loses a race is run again, so it must act only through its transaction. */
    @CanIgnoreReturnValue
    public <T> T write(DatabaseId id, Work<T> work) {
        return read(id, transaction -> {
            try (Statement statement = transaction.connection().createStatement()) {
                statement.execute("SET wait_timeout = " + SILENCE_MAX.toSeconds());
                try {
                    T result = work.in(transaction);
                    transaction.commit();
                    return result;
                } finally {
                    statement.execute("SET wait_timeout = DEFAULT");
                }
            }
        });
    }

    @Override
    public void close() {
        databases.values().forEach(Database::close);
    }

    private void writeLayoutOnce() {
        if (!layoutWritten && databases.values().stream().allMatch(Database::isOpen)) {
            databases(Lane.REAL)
                    .forEach(id -> write(id, transaction -> {
                        layout.writeTo(transaction.connection());
                        return id;
                    }));
            layoutWritten = true;
        }
    }

    private static boolean lostARace(Exception failure) {
        return causes(failure).anyMatch(e -> e.getErrorCode() == DEADLOCK || e.getErrorCode() == DUPLICATE_KEY);
    }

    /** Anything but a statement that is wrong in itself, which is a bug. */
    private static boolean isOutage(Exception failure) {
        return causes(failure).findAny().isPresent()
                && causes(failure)
                        .noneMatch(e -> e instanceof SQLSyntaxErrorException
                                || e instanceof SQLDataException
                                || e instanceof DataTruncation
                                || e instanceof SQLIntegrityConstraintViolationException);
    }

    private static Stream<SQLException> causes(Exception failure) {
        return Throwables.getCausalChain(failure).stream()
                .filter(SQLException.class::isInstance)
                .map(SQLException.class::cast);
    }
}
