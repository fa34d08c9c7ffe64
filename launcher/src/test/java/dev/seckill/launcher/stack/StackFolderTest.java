package dev.seckill.launcher.stack;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.seckill.launcher.tools.JvmProfile;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StackFolderTest {

    private static final String VERSION_1 = """
            {"version": 1, "port": 9000, "instances": 2, "redis": "cluster", "mysqlServers": 2,
             "settings": {"seckill.trusted-proxies": "10.0.0.0/8"}}""";

    @TempDir
    Path dir;

    @Test
    void folderOfVersionOneOpensAndIsWiredAsItWas() throws IOException {
        Files.writeString(dir.resolve("stack.json"), VERSION_1);

        LocalStack stack = LocalStack.open(dir);

        assertThat(stack.serviceSettings("gateway-2"))
                .containsEntry("server.port", "9001")
                .containsEntry("seckill.order-urls", "http://127.0.0.1:9020,http://127.0.0.1:9021")
                .containsEntry("seckill.trusted-proxies", "10.0.0.0/8")
                .containsKey("spring.data.redis.cluster.nodes");
        assertThat(stack.redisNodes()).hasSize(6).startsWith("127.0.0.1:9030");
        assertThat(stack.orderDatabases().getLast()).startsWith("jdbc:mysql://127.0.0.1:9043/");
    }

    @Test
    void folderOfALaterReleaseIsRefused() throws IOException {
        Files.writeString(dir.resolve("stack.json"), "{\"version\": 2}");

        assertThatThrownBy(() -> LocalStack.create(dir, StackOptions.defaults()))
                .hasMessageContaining("from a newer release");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "{", "[]", "{\"version\": 1}"})
    void damagedOptionsAreNamed(String json) throws IOException {
        Files.writeString(dir.resolve("stack.json"), json);

        assertThatThrownBy(() -> LocalStack.open(dir)).hasMessageContaining("stack.json is damaged");
    }

    @Test
    void optionsAreRemembered() {
        StackOptions options = new StackOptions(9000, 3, RedisLayout.CLUSTER, 2, false, Map.of("a.b", "x=y, \"z\""));

        LocalStack.create(dir, options);

        assertThat(LocalStack.open(dir).options()).isEqualTo(options);
    }

    @Test
    void secretsArePrivateDistinctAndKept() throws IOException {
        Files.writeString(dir.resolve("secrets.env"), "SECKILL_JWT_SECRET=the shop's own");

        Secrets first = LocalStack.create(dir, StackOptions.defaults()).secrets();
        Secrets second = LocalStack.create(dir, StackOptions.defaults()).secrets();

        assertThat(first.jwt()).isEqualTo("the shop's own");
        assertThat(first.webhook()).startsWith("whsec_");
        assertThat(first.variables().values()).hasSize(6).doesNotHaveDuplicates();
        assertThat(second.variables()).isEqualTo(first.variables());
        assertThat(Files.getPosixFilePermissions(dir.resolve("secrets.env")))
                .isEqualTo(PosixFilePermissions.fromString("rw-------"));
    }

    @Test
    void aReplicatedStackIsRememberedAndGivesEachNodeItsOwnPorts() {
        StackOptions options =
                StackOptions.defaults().withPort(9000).withInstances(5).withHa();
        LocalStack.create(dir, options);

        assertThat(LocalStack.open(dir).options()).isEqualTo(options);
        assertThat(new Stores(new StackFolder(dir), options, JvmProfile.SHORT_LIVED).all())
                .hasSize(12)
                .flatMap(process -> process.program().ports())
                .doesNotHaveDuplicates()
                .allMatch(port -> port >= 9030 && port <= 9049);
    }

    @Test
    void largestStackFitsItsBlockOfPorts() {
        LocalStack stack = LocalStack.create(dir, new StackOptions(9000, 5, RedisLayout.CLUSTER, 2, false, Map.of()));

        Stream<Integer> metricsPorts = stack.names().stream()
                .filter(name -> name.matches("(gateway|seckill|order)-."))
                .map(name -> URI.create(stack.metricsUrl(name)).getPort());
        assertThat(Stream.concat(stack.names().stream().map(stack::port), metricsPorts))
                .doesNotHaveDuplicates()
                .allMatch(port -> port >= 9000 && port <= 9049);
    }
}
