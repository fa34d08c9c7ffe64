package dev.seckill.ordering.shard;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.apache.ibatis.session.SqlSession;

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

    public void afterCommit(Runnable action) {
        afterCommit.add(action);
    }

    void commit() throws SQLException {
        connection().commit();
        afterCommit.forEach(Runnable::run);
    }
}
