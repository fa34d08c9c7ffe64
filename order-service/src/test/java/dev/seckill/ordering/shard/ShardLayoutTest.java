package dev.seckill.ordering.shard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.seckill.common.id.Lane;
import dev.seckill.common.metrics.MigrationsHealthIndicator;
import dev.seckill.common.problem.StoreUnavailableException;
import dev.seckill.launcher.stack.LocalStack;
import dev.seckill.launcher.stack.StackOptions;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.flywaydb.core.Flyway;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.jdbc.core.JdbcTemplate;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Tag("integration")
class ShardLayoutTest {
    private LocalStack stack;
    private MysqlServer first;
    private MysqlServer second;
    private MysqlServer down;

    @BeforeAll
    void startTwoServers(@TempDir Path dir) {
        stack = LocalStack.create(dir, StackOptions.onFreePorts().withMysqlServers(2))
                .downOnExit();
        stack.start("mysql", "mysql-2");
        first = new MysqlServer(stack.orderDatabases().get(0), "root", "");
        second = new MysqlServer(stack.orderDatabases().get(1), "root", "");
        down = new MysqlServer("jdbc:mysql://127.0.0.1:" + stack.port("kafka") + "/", "root", "");
    }

    @AfterAll
    void stopThem() {
        stack.kill("mysql", "mysql-2");
        stack.keepOnExit();
    }

    @Test
    void databasesOfTheFirstFormatOpenWholeAndFromThenOnTheListCanOnlyGrow() throws SQLException {
        List<MysqlServer> servers = List.of(first, second);
        for (int number = 0; number < servers.size(); number++) {
            Flyway.configure()
                    .dataSource(servers.get(number).url(), "root", "")
                    .schemas("seckill_orders_" + number + "_real")
                    .locations("classpath:db/ledger")
                    .target("1")
                    .load()
                    .migrate();
        }
        run(second, "INSERT INTO seckill_orders_1_real.event_outbox (sale_id, body) VALUES ('sale0001', '{}')");
        assertRefused(List.of(second, first), "URL number 1 leads to a server without seckill_orders_0_real");

        try (var databases = new ShardRoutingDataSource(servers)) {
            databases.databases().forEach(id -> databases.migrateOnce(id, new MigrationsHealthIndicator()));
            databases.recordLayoutOnce();
            assertThat(count(databases, 1, "shard_layout")).isEqualTo(2);
            assertThat(count(databases, 1, "event_outbox")).isOne();
        }

        assertRefused(List.of(first), "order database 1 exists, but the list has no URL number 2");
        assertRefused(List.of(first, first), "URL number 2 leads to a server without seckill_orders_1_real");
        assertThatCode(() -> new ShardLayout(List.of(first, second, first)).requireSafeToOpen(2))
                .doesNotThrowAnyException();
        assertThatCode(() -> new ShardLayout(List.of(first, down)).requireSafeToOpen(0))
                .doesNotThrowAnyException();
        assertThatThrownBy(() -> new ShardLayout(List.of(down, first)).requireSafeToOpen(1))
                .hasMessageContaining("is not answering");

        run(first, "DROP DATABASE seckill_orders_0_real");
        assertRefused(servers, "without seckill_orders_0_real");
        assertThatThrownBy(() -> new ShardLayout(List.of(first, down)).requireSafeToOpen(0))
                .as("making an empty database while the server that knows better is down")
                .isInstanceOf(StoreUnavailableException.class);
    }

    private static void assertRefused(List<MysqlServer> servers, String reason) {
        assertThatThrownBy(() -> new ShardRoutingDataSource(servers))
                .hasMessageStartingWith("seckill.order-databases")
                .hasMessageContaining(reason);
    }

    private static int count(ShardRoutingDataSource databases, int database, String table) {
        return databases.routeTo(
                new DatabaseId(Lane.REAL, database),
                Workload.OPERATORS,
                () -> new JdbcTemplate(databases).queryForObject("SELECT COUNT(*) FROM " + table, Integer.class));
    }

    private static void run(MysqlServer server, String sql) throws SQLException {
        try (Connection connection = server.connect();
                Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }
}
