package dev.seckill.ordering.shard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.seckill.common.id.Lane;
import dev.seckill.common.loop.Loops;
import dev.seckill.common.problem.StoreUnavailable;
import dev.seckill.launcher.stack.LocalStack;
import dev.seckill.launcher.stack.StackOptions;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import org.flywaydb.core.Flyway;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class LayoutTest {
    private LocalStack stack;
    private Server first;
    private Server second;
    private Server down;

    @BeforeAll
    void startTwoServers(@TempDir Path dir) {
        stack = LocalStack.create(dir, StackOptions.onFreePorts().withMysqlServers(2))
                .downOnExit();
        stack.start("mysql", "mysql-2");
        first = new Server(stack.orderDatabases().get(0), "root", "");
        second = new Server(stack.orderDatabases().get(1), "root", "");
        down = new Server("jdbc:mysql://127.0.0.1:" + stack.port("kafka") + "/", "root", "");
    }

    @AfterAll
    void stopThem() {
        stack.kill("mysql", "mysql-2");
        stack.keepOnExit();
    }

    @Test
    void databasesOfTheFirstFormatOpenWholeAndFromThenOnTheListCanOnlyGrow() throws SQLException {
        List<Server> servers = List.of(first, second);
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

        var loops = new Loops();
        try (var shards = new Shards(servers, List.of(), List.of(), loops)) {
            loops.start();
            await().atMost(Duration.ofMinutes(2))
                    .ignoreException(StoreUnavailable.class)
                    .until(() -> count(shards, 1, "shard_layout") == 2);
            assertThat(count(shards, 1, "event_outbox")).isOne();
        } finally {
            loops.stop();
        }

        assertRefused(List.of(first), "order database 1 exists, but the list has no URL number 2");
        assertRefused(List.of(first, first), "URL number 2 leads to a server without seckill_orders_1_real");
        assertThatCode(() -> new Layout(List.of(first, second, first)).requireSafeToOpen(2))
                .doesNotThrowAnyException();
        assertThatCode(() -> new Layout(List.of(first, down)).requireSafeToOpen(0))
                .doesNotThrowAnyException();
        assertThatThrownBy(() -> new Layout(List.of(down, first)).requireSafeToOpen(1))
                .hasMessageContaining("is not answering");

        run(first, "DROP DATABASE seckill_orders_0_real");
        assertRefused(servers, "without seckill_orders_0_real");
        assertThatThrownBy(() -> new Layout(List.of(first, down)).requireSafeToOpen(0))
                .as("making an empty database while the server that knows better is down")
                .isInstanceOf(StoreUnavailable.class);
    }

    private static void assertRefused(List<Server> servers, String reason) {
        assertThatThrownBy(() -> new Shards(servers, List.of(), List.of(), new Loops()))
                .hasMessageStartingWith("seckill.order-databases")
                .hasMessageContaining(reason);
    }

    private static int count(Shards shards, int database, String table) {
        return shards.read(new DatabaseId(Lane.REAL, database), transaction -> {
            try (Statement statement = transaction.connection().createStatement();
                    ResultSet rows = statement.executeQuery("SELECT COUNT(*) FROM " + table)) {
                return rows.next() ? rows.getInt(1) : 0;
            }
        });
    }

    private static void run(Server server, String sql) throws SQLException {
        try (Connection connection = server.connect();
                Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }
}
