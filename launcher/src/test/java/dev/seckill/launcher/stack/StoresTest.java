package dev.seckill.launcher.stack;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.seckill.launcher.process.Loopback;
import dev.seckill.launcher.process.ProcessState;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("integration")
class StoresTest {

    private Path folder;
    private LocalStack stack;

    @BeforeEach
    void createStack(@TempDir Path dir) {
        folder = dir.resolve(
                "a name with spaces, too long for a Unix socket ".repeat(3).strip());
        stack = LocalStack.create(folder, StackOptions.onFreePorts()).downOnExit();
    }

    @AfterEach
    void down() {
        stack.down();
    }

    @Test
    void everyStoreKeepsItsWritesThroughKillAndANewPort() throws Exception {
        stack.upStores();
        assertThat(redis("INCR restarts")).isEqualTo(":1");
        mysql("CREATE DATABASE shop");
        try (Admin kafka = kafka()) {
            kafka.createTopics(List.of(new NewTopic("claims", 1, (short) 1)))
                    .all()
                    .get();
        }

        LocalStack.open(folder).kill("redis-1", "mysql", "kafka");
        stack = LocalStack.create(folder, StackOptions.onFreePorts());
        stack.upStores();

        assertThat(redis("INCR restarts")).isEqualTo(":2");
        assertThatThrownBy(() -> mysql("CREATE DATABASE shop")).hasMessageContaining("database exists");
        try (Admin kafka = kafka()) {
            assertThat(kafka.listTopics().names().get()).containsExactly("claims");
        }
        stack.down();
        assertThat(stack.status().processes()).allMatch(process -> process.state() == ProcessState.STOPPED);
    }

    @Test
    void takenPortIsNamedBeforeAnythingStarts() throws IOException {
        try (ServerSocket squatter = new ServerSocket(stack.port("kafka"), 1, InetAddress.getLoopbackAddress())) {
            assertThat(stack.hasFreePorts()).isFalse();
            assertThatThrownBy(stack::upStores)
                    .hasMessageStartingWith("Port %d, which kafka needs, is taken", squatter.getLocalPort());
        }
        assertThat(stack.logFile("redis-1")).doesNotExist();
    }

    @Test
    void runningStackRefusesNewOptions() {
        stack.start("redis-1");

        assertThatThrownBy(() -> LocalStack.create(folder, stack.options().withInstances(2)))
                .hasMessageContaining("Run ./seckill down first");
    }

    @Test
    void dataIsNeverLeftBehindByAnotherLayout() {
        stack.start("redis-1");
        stack.down();

        assertThatThrownBy(() -> LocalStack.create(folder, stack.options().withRedis(RedisLayout.CLUSTER)))
                .hasMessageContaining("made with --redis single and cannot move to cluster");
    }

    private String redis(String command) throws IOException {
        try (Socket socket = Loopback.connect(stack.port("redis-1"))) {
            socket.getOutputStream().write((command + "\r\n").getBytes(UTF_8));
            return new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8)).readLine();
        }
    }

    private void mysql(String sql) throws SQLException {
        try (Connection connection = DriverManager.getConnection(stack.catalogueServer(), "root", "");
                Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    private Admin kafka() {
        return Admin.create(Map.of("bootstrap.servers", stack.kafkaBootstrap()));
    }
}
