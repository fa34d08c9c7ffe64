package dev.seckill.ordering.shard;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import org.apache.ibatis.session.SqlSession;
import org.jspecify.annotations.Nullable;

/** A transaction in one order database. */
public final class Transaction {
    private final DatabaseId database;
    private final SqlSession session;
    private final List<Runnable> afterCommit = new ArrayList<>();

    Transaction(DatabaseId database, SqlSession session) {
        this.database = database;
        this.session = session;
    }

    public DatabaseId database() {
        return database;
    }

    public <M> M rows(Class<M> mapper) {
        return session.getMapper(mapper);
    }

    public Connection connection() {
        return session.getConnection();
    }

    /** For rows that come by the thousand. The driver makes one statement of them; MyBatis would look up each value by its name. */
    public <T> void batch(String sql, Collection<T> rows, Function<T, @Nullable Object[]> valuesOf)
            throws SQLException {
        try (PreparedStatement statement = connection().prepareStatement(sql)) {
            for (T row : rows) {
                @Nullable Object[] values = valuesOf.apply(row);
                for (int i = 0; i < values.length; i++) {
                    statement.setObject(i + 1, values[i]);
                }
                statement.addBatch();
            }
            statement.executeBatch();
        }
    }

    public void afterCommit(Runnable action) {
        afterCommit.add(action);
    }

    void commit() throws SQLException {
        connection().commit();
        afterCommit.forEach(Runnable::run);
    }
}
