package dev.seckill.launcher.redis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.seckill.launcher.stack.LocalStack;
import dev.seckill.launcher.stack.RedisLayout;
import dev.seckill.launcher.stack.StackOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("integration")
class RedisClusterTest {

    private static final String[] NODES = {"redis-1", "redis-2", "redis-3", "redis-4", "redis-5", "redis-6"};
    private static final String KEY_OF_FIRST_PRIMARY = "b";

    private LocalStack stack;

    @BeforeEach
    void createStack(@TempDir Path dir) {
        stack = LocalStack.create(
                        dir.resolve("a cluster"), StackOptions.onFreePorts().withRedis(RedisLayout.CLUSTER))
                .downOnExit();
    }

    @AfterEach
    void down() {
        stack.down();
    }

    @Test
    void replicaTakesOverAndKeepsItsPlaceThroughARestart() throws IOException {
        stack.start(NODES);
        node("redis-1").call("SET " + KEY_OF_FIRST_PRIMARY + " kept");
        await().until(() -> node("redis-4").call("DBSIZE").equals("1"));

        stack.kill("redis-1");
        await().atMost(Duration.ofSeconds(30))
                .ignoreExceptions()
                .until(() -> node("redis-4").call("GET " + KEY_OF_FIRST_PRIMARY).equals("kept"));

        stack.start("redis-1");
        assertThat(node("redis-1").call("INFO replication")).contains("role:slave", "master_link_status:up");

        stack.down();
        stack.start(NODES);
        assertThat(node("redis-4").call("GET " + KEY_OF_FIRST_PRIMARY)).isEqualTo("kept");
    }

    private RedisClient node(String name) {
        return new RedisClient(stack.port(name));
    }
}
