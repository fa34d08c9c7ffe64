package dev.seckill.selling.catalogue;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.seckill.common.id.Lane;
import dev.seckill.common.problem.StoreUnavailableException;
import java.sql.Connection;
import java.time.Duration;
import java.util.function.Supplier;
import org.springframework.dao.DataAccessException;
import org.springframework.dao.DataIntegrityViolationException;
import org.springframework.jdbc.BadSqlGrammarException;
import org.springframework.jdbc.core.ConnectionCallback;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.TransactionException;
import org.springframework.transaction.support.TransactionTemplate;

/** The only access point to this service's MySQL schemas. The caller always names the lane. */
@Component
public class CatalogueDatabase {
    private final LaneRoutingDataSource lanes;
    private final TransactionTemplate transactions;
    private final JdbcTemplate jdbc;

    CatalogueDatabase(LaneRoutingDataSource lanes, PlatformTransactionManager transactions) {
        this.lanes = lanes;
        this.jdbc = new JdbcTemplate(lanes);
        this.transactions = new TransactionTemplate(transactions);
    }

    /** Runs the work in the lane's schema without a transaction, so each statement commits on its own. */
    @CanIgnoreReturnValue
    public <T> T in(Lane lane, Supplier<T> work) {
        try {
            return lanes.in(lane, work);
        } catch (DataIntegrityViolationException | BadSqlGrammarException noOutage) {
            throw noOutage;
        } catch (DataAccessException | TransactionException e) {
            throw new StoreUnavailableException("The catalogue", e);
        }
    }

    @CanIgnoreReturnValue
    public <T> T inTransaction(Lane lane, Supplier<T> work) {
        return in(lane, () -> requireNonNull(transactions.execute(status -> work.get())));
    }

    /** Runs a transaction that gives up on each reply, the commit's included, after the given time. */
    @CanIgnoreReturnValue
    public <T> T inTransaction(Lane lane, Duration replyTimeout, Supplier<T> work) {
        return inTransaction(lane, () -> {
            // The pool restores the usual timeout when the connection is returned.
            jdbc.execute((ConnectionCallback<Connection>) connection -> {
                connection.setNetworkTimeout(Runnable::run, (int) replyTimeout.toMillis());
                return connection;
            });
            return work.get();
        });
    }
}
