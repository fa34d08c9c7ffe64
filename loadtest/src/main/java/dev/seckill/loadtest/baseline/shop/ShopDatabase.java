package dev.seckill.loadtest.baseline.shop;

import com.zaxxer.hikari.HikariDataSource;
import dev.seckill.launcher.mysql.MysqlServer;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;

/** The baselines' own schema. Its orders have fewer columns and indexes than Seckill's, which is in their favour. */
final class ShopDatabase {
    static final String SCHEMA = "seckill_baseline";

    private static final int CONNECTIONS = 32;
    private static final Duration CONNECTION_WAIT = Duration.ofSeconds(2);
    private static final String SALES = """
            CREATE TABLE IF NOT EXISTS sales (
              id CHAR(8) CHARACTER SET ascii PRIMARY KEY, units_left INT NOT NULL, version BIGINT NOT NULL)""";
    private static final String ORDERS = """
            CREATE TABLE IF NOT EXISTS orders (
              id CHAR(32) CHARACTER SET ascii PRIMARY KEY, sale_id CHAR(8) CHARACTER SET ascii NOT NULL,
              buyer_id VARBINARY(512) NOT NULL, quantity INT NOT NULL, amount BIGINT NOT NULL, currency CHAR(3) NOT NULL,
              status VARCHAR(16) NOT NULL, created_at DATETIME(3) NOT NULL, due_at DATETIME(3),
              UNIQUE KEY (sale_id, buyer_id), KEY (due_at))""";

    private static final String PAYMENTS = """
            CREATE TABLE IF NOT EXISTS payments (
              order_id CHAR(32) CHARACTER SET ascii NOT NULL, payment_id VARBINARY(512) NOT NULL, amount BIGINT NOT NULL,
              currency CHAR(3) NOT NULL, received_at DATETIME(3) NOT NULL, PRIMARY KEY (order_id, payment_id))""";

    private static final String EVENTS = """
            CREATE TABLE IF NOT EXISTS event_outbox (
              id BIGINT AUTO_INCREMENT PRIMARY KEY, sale_id CHAR(8) CHARACTER SET ascii NOT NULL, body TEXT NOT NULL)""";

    interface Work<T> {
        T run(Sql sql) throws SQLException;
    }

    private final HikariDataSource pool = new HikariDataSource();

    ShopDatabase(String serverUrl) throws SQLException {
        try (Connection connection = DriverManager.getConnection(serverUrl, MysqlServer.USER, "")) {
            Sql sql = new Sql(connection);
            for (String step : List.of(
                    "CREATE DATABASE IF NOT EXISTS " + SCHEMA, "USE " + SCHEMA, SALES, ORDERS, PAYMENTS, EVENTS)) {
                sql.update(step);
            }
        }
        pool.setJdbcUrl(serverUrl);
        pool.setUsername(MysqlServer.USER);
        pool.setCatalog(SCHEMA);
        pool.setMaximumPoolSize(CONNECTIONS);
        pool.setConnectionTimeout(CONNECTION_WAIT.toMillis());
        // Without these options, the driver would query the session's state before each statement.
        List.of("useLocalSessionState", "cachePrepStmts", "useServerPrepStmts")
                .forEach(option -> pool.addDataSourceProperty(option, "true"));
    }

    <T> T use(Work<T> work) throws SQLException {
        try (Connection connection = pool.getConnection()) {
            return work.run(new Sql(connection));
        }
    }
}
