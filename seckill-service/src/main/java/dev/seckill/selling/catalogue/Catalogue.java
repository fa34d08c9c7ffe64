package dev.seckill.selling.catalogue;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.seckill.common.id.Lane;
import dev.seckill.common.problem.StoreUnavailable;
import java.util.function.Supplier;
import org.springframework.dao.DataAccessException;
import org.springframework.dao.DataIntegrityViolationException;
import org.springframework.jdbc.BadSqlGrammarException;
import org.springframework.stereotype.Component;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.TransactionException;
import org.springframework.transaction.support.TransactionTemplate;

/** The one way into this service's own MySQL schemas. The caller always names the lane. */
@Component
public class Catalogue {
    private final LaneDataSource lanes;
    private final TransactionTemplate transactions;

    Catalogue(LaneDataSource lanes, PlatformTransactionManager transactions) {
        this.lanes = lanes;
        this.transactions = new TransactionTemplate(transactions);
    }

    /** Each statement commits by itself. */
    @CanIgnoreReturnValue
    public <T> T in(Lane lane, Supplier<T> work) {
        try {
            return lanes.in(lane, work);
        } catch (DataIntegrityViolationException | BadSqlGrammarException noOutage) {
            throw noOutage;
        } catch (DataAccessException | TransactionException e) {
            throw new StoreUnavailable("The catalogue", e);
        }
    }

    @CanIgnoreReturnValue
    public <T> T inTransaction(Lane lane, Supplier<T> work) {
        return in(lane, () -> requireNonNull(transactions.execute(status -> work.get())));
    }
}
