package dev.seckill.ordering.shard;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import javax.sql.DataSource;
import org.springframework.jdbc.datasource.JdbcTransactionObjectSupport;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.transaction.TransactionDefinition;

/** Makes MySQL drop a connection that is idle in a transaction, so that a frozen instance cannot keep a sale locked. */
final class LedgerTransactionManager extends JdbcTransactionManager {
    private static final Duration SILENCE_MAX = Duration.ofSeconds(6);

    LedgerTransactionManager(DataSource dataSource) {
        super(dataSource);
    }

    @Override
    protected void prepareTransactionalConnection(Connection connection, TransactionDefinition definition)
            throws SQLException {
        setWaitTimeout(connection, Long.toString(SILENCE_MAX.toSeconds()));
    }

    @Override
    protected void doCleanupAfterCompletion(Object transaction) {
        try {
            setWaitTimeout(
                    ((JdbcTransactionObjectSupport) transaction)
                            .getConnectionHolder()
                            .getConnection(),
                    "DEFAULT");
        } catch (SQLException e) {
            // The connection is broken, and the pool will discard it. The transaction's outcome has already been
            // decided.
            logger.debug("Could not reset the connection", e);
        }
        super.doCleanupAfterCompletion(transaction);
    }

    private static void setWaitTimeout(Connection connection, String seconds) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute("SET wait_timeout = " + seconds);
        }
    }
}
