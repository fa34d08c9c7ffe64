package dev.seckill.ordering.shard;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.seckill.common.id.Lane;
import dev.seckill.common.id.OrderId;
import dev.seckill.common.problem.StoreUnavailableException;
import java.sql.DataTruncation;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.SQLIntegrityConstraintViolationException;
import java.sql.SQLSyntaxErrorException;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.springframework.dao.DataAccessException;
import org.springframework.stereotype.Component;
import org.springframework.transaction.TransactionException;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * Runs calls to the mappers in one order database. It takes the place of {@code @Transactional}, because the database and
 * the pool must be chosen before a transaction can begin.
 */
@Component
public class OrderDatabases {
    private static final int ATTEMPTS = 4;
    private static final int DUPLICATE_KEY = 1062;
    private static final int DEADLOCK = 1213;

    private final ShardRoutingDataSource dataSource;
    private final TransactionTemplate transactions;
    private final FullDiskTracker fullDisks;

    OrderDatabases(ShardRoutingDataSource dataSource, TransactionTemplate transactions, FullDiskTracker fullDisks) {
        this.fullDisks = fullDisks;
        this.dataSource = dataSource;
        this.transactions = transactions;
    }

    public List<DatabaseId> databases() {
        return List.copyOf(dataSource.databases());
    }

    public List<DatabaseId> databases(Lane lane) {
        return dataSource.databases().stream().filter(id -> id.lane() == lane).toList();
    }

    public boolean has(DatabaseId id) {
        return dataSource.databases().contains(id);
    }

    /** Returns the database in which the calling thread is reading or writing. */
    public DatabaseId current() {
        return dataSource.current();
    }

    /** Returns the database that the id names. A payment for an order in an unknown database is kept in the first one. */
    public DatabaseId databaseForPayments(Lane lane, OrderId order) {
        DatabaseId named = DatabaseId.of(lane, order);
        return has(named) ? named : new DatabaseId(lane, 0);
    }

    /** Runs the work outside any transaction. An outage is thrown as a {@link StoreUnavailableException}. */
    public <T> T read(Workload workload, DatabaseId id, Supplier<T> work) {
        for (int attempt = 1; ; attempt++) {
            try {
                return dataSource.routeTo(id, workload, work);
            } catch (DataAccessException | TransactionException e) {
                causes(e).forEach(cause -> fullDisks.note(id, cause));
                if (attempt == ATTEMPTS || !lostARace(e)) {
                    throw isOutage(e)
                            ? new StoreUnavailableException("Order database " + id.number(), e)
                            : new IllegalStateException(e);
                }
            }
        }
    }

    /** Runs the work in a transaction. Work that loses a race is run again, so its other effects belong in {@link #afterCommit}. */
    @CanIgnoreReturnValue
    public <T> T write(Workload workload, DatabaseId id, Supplier<T> work) {
        return read(workload, id, () -> requireNonNull(transactions.execute(status -> work.get())));
    }

    public static void afterCommit(Runnable action) {
        TransactionSynchronizationManager.registerSynchronization(new TransactionSynchronization() {
            @Override
            public void afterCommit() {
                action.run();
            }
        });
    }

    /** Reads from each database of a lane, one after another. */
    public <T> Stream<T> readAll(Workload workload, Lane lane, Supplier<List<T>> work) {
        return databases(lane).stream().flatMap(database -> read(workload, database, work).stream());
    }

    /** Returns the first result that any database of the lane has. One that is down matters only if no other has a result. */
    public <T> Optional<T> search(Workload workload, Lane lane, Supplier<Optional<T>> work) {
        StoreUnavailableException outage = null;
        for (DatabaseId database : databases(lane)) {
            try {
                Optional<T> found = read(workload, database, work);
                if (found.isPresent()) {
                    return found;
                }
            } catch (StoreUnavailableException e) {
                outage = e;
            }
        }
        if (outage != null) {
            throw outage;
        }
        return Optional.empty();
    }

    private static boolean lostARace(Exception failure) {
        return causes(failure).anyMatch(e -> e.getErrorCode() == DEADLOCK || e.getErrorCode() == DUPLICATE_KEY);
    }

    /** Every SQL error counts as an outage, except that of a statement which is wrong in itself, since that is a bug. */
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
