package dev.seckill.loadtest.store;

import dev.seckill.launcher.mysql.MysqlServer;
import java.util.List;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

/** One connection to a MySQL server of a local stack. It opens on first use, and closing it rolls back a transaction. */
public final class MysqlConnection implements AutoCloseable {
    private static final String TIMEOUTS = "&connectTimeout=5000&socketTimeout=120000";

    private final SingleConnectionDataSource dataSource;
    private final JdbcTemplate jdbc;

    public MysqlConnection(String serverUrl) {
        dataSource = new SingleConnectionDataSource(serverUrl + TIMEOUTS, MysqlServer.USER, "", true);
        jdbc = new JdbcTemplate(dataSource);
    }

    /** Starts a statement that has parameters. */
    public JdbcClient.StatementSpec sql(String sql) {
        return JdbcClient.create(jdbc).sql(sql);
    }

    /** Runs a statement exactly as it is written, without preparing it. */
    public void execute(String sql) {
        jdbc.execute(sql);
    }

    public long number(String sql) {
        return Long.parseLong(column(sql).getFirst());
    }

    /** Returns the first value of each row. */
    public synchronized List<String> column(String sql) {
        return jdbc.query(sql, (row, number) -> row.getString(1));
    }

    /** Returns how many statements all clients have sent to the server since it started. */
    public long statementsRun() {
        return jdbc.query("SHOW GLOBAL STATUS LIKE 'Questions'", (row, number) -> row.getLong(2))
                .getFirst();
    }

    @Override
    public void close() {
        dataSource.destroy();
    }
}
