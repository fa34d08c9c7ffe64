package dev.seckill.system.deployment;

import static dev.seckill.system.support.Checks.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.launcher.stack.Secrets;
import dev.seckill.launcher.stack.Tokens;
import dev.seckill.loadtest.client.Reply;
import dev.seckill.loadtest.client.SeckillClient;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;

/** A test of the release's jars, with the environment that the Compose file gives them, behind nginx. */
@Tag("integration")
abstract class OnTheComposeFile {
    protected Deployment deployment;

    /** On nginx's port for the public, and on that for operators. */
    protected SeckillClient outside;

    protected SeckillClient inside;

    @BeforeAll
    void connect() throws IOException {
        deployment = Deployment.shared();
        Secrets secrets = Release.secrets();
        outside = SeckillClient.of(deployment.url("nginx:8080"), secrets, new Tokens(secrets, Map.of()));
        inside = outside.at(deployment.url("nginx:8081"));
    }

    @BeforeEach
    void bringUp() {
        deployment.start(Deployment.STORES);
        deployment.start(Deployment.SERVICES);
        restartNginx();
        awaitHealth();
    }

    @AfterAll
    void disconnect() {
        outside.close();
    }

    protected void awaitHealth() {
        eventually().atMost(Duration.ofMinutes(3)).untilAsserted(() -> {
            Reply health = inside.operator().health();
            assertThat(health.text("status")).as("%s", health).isEqualTo("UP");
        });
    }

    /** In front of the deployment's gateway, with some of the examples switched on. */
    protected void restartNginx(String... examples) {
        restartNginx(List.of(deployment.addresses.moved("gateway:8080")), examples);
    }

    protected void restartNginx(List<String> gateways, String... examples) {
        deployment.restartNginx(gateways, examples);
        outside.closeIdleConnections();
    }

    /** From then on nginx takes the tests for a CDN, and so believes each buyer's address. */
    protected void believeAddresses() {
        restartNginx("cdn.conf");
    }

    /** Asks again as the contract tells clients to: all who come straight to nginx share one address. */
    protected static Reply patiently(Supplier<Reply> call) {
        return eventually()
                .pollInterval(Duration.ofMillis(300))
                .until(call::get, reply -> reply.status() != 429 && reply.status() != 503);
    }
}
