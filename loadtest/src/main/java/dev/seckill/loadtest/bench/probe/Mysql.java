package dev.seckill.loadtest.bench.probe;

import dev.seckill.launcher.LauncherException;
import dev.seckill.launcher.mysql.MysqlServer;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/** One connection to a MySQL server of a local stack, for statements that the benchmark builds from its own values. */
public final class Mysql implements AutoCloseable {
    private final Connection connection;

    public Mysql(String serverUrl) {
        try {
            connection = DriverManager.getConnection(serverUrl, MysqlServer.USER, "");
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    public void execute(String sql) {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    public long number(String sql) {
        return Long.parseLong(column(sql).getFirst());
    }

    /** The first value of each row. */
    public synchronized List<String> column(String sql) {
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(sql)) {
            List<String> values = new ArrayList<>();
            while (rows.next()) {
                values.add(rows.getString(1));
            }
            return values;
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    @Override
    public void close() {
        try {
            connection.close();
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    private static LauncherException failure(SQLException cause) {
        return new LauncherException("MySQL failed: " + cause.getMessage(), cause);
    }
}
