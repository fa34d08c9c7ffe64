package dev.seckill.system.deployment;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.launcher.stack.LocalStack;
import dev.seckill.launcher.stack.Secrets;
import dev.seckill.launcher.stack.StackOptions;
import dev.seckill.launcher.tools.Home;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

@Tag("integration")
class ReleaseTest {
    @ParameterizedTest
    @MethodSource("dev.seckill.system.deployment.Container#all")
    void eachContainerIsPinnedCheckedBoundedAndNotRootAndOnlyNginxIsPublished(Container container) {
        JsonNode definition = container.definition();
        if (definition.has("build")) {
            assertThat(Release.read("deploy/Dockerfile")).containsPattern("\nUSER [1-9]");
        } else {
            assertThat(definition.required("image").asString()).matches("[a-z/]+:v?[0-9]+\\.[0-9]+\\.[0-9]+.*");
            assertThat(definition.required("user").asString()).isNotIn("root", "0");
        }
        assertThat(definition.propertyNames()).contains("healthcheck", "mem_limit", "restart");
        assertThat(definition.has("ports")).isEqualTo(container.name().equals("nginx"));
    }

    @Test
    void theOperatorsPortIsOnLoopbackAndNoSecretHasADefault() {
        assertThat(Container.named("nginx").words("/ports"))
                .filteredOn(port -> port.endsWith(":8081"))
                .containsExactly("127.0.0.1:8081:8081");
        assertThat(Release.read("deploy/docker-compose.yml"))
                .doesNotContainPattern("(SECRET|PASSWORD)(: [^$]|:?-[^}])");
    }

    @Test
    void secretsArePrivateRandomAndNeverReplaced(@TempDir Path dir) throws IOException {
        Path file = Files.writeString(
                dir.resolve("my secrets.env"), "SECKILL_ADMIN_SECRET=\nSECKILL_JWT_SECRET=the shop's own");

        Release.seckill("secrets", file.toString()).output();
        String first = Files.readString(file);
        Release.seckill("secrets", file.toString()).output();

        assertThat(file).hasContent(first);
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-------");
        Secrets secrets = new Secrets(file);
        assertThat(secrets.jwt()).isEqualTo("the shop's own");
        assertThat(secrets.admin()).matches("[0-9a-f]{64}");
        assertThat(secrets.variables().values())
                .hasSize(6)
                .doesNotHaveDuplicates()
                .doesNotContainAnyElementsOf(Release.secrets().variables().values());
    }

    @Test
    void theCommandLineRunsAStoreAndNeverCallsMaven(@TempDir Path dir) throws IOException {
        Path bin = Files.createDirectories(dir.resolve("bin"));
        Files.setPosixFilePermissions(
                Files.writeString(bin.resolve("mvn"), "#!/bin/sh\nexit 1\n"),
                PosixFilePermissions.fromString("rwx------"));
        Map<String, String> noMaven = Map.of("PATH", bin + ":" + System.getenv("PATH"), "SECKILL_NO_BUILD", "");
        String folder = dir.resolve("stack").toString();
        LocalStack.create(Path.of(folder), StackOptions.onFreePorts());

        try {
            assertThat(Release.seckill("start", "redis-1", "--dir", folder)
                            .with(noMaven)
                            .output())
                    .contains("redis-1 is ready");
        } finally {
            Release.seckill("down", "--dir", folder).output();
        }
        assertThat(Release.seckill("test").run("").err()).contains("needs a checkout");
    }

    @Test
    void theImageBuildsFromAReleaseAndTakesNoSecretAlong(@TempDir Path dir) throws IOException {
        Release.seckill("package", "--into", dir.toString()).output();

        assertThat(dir.resolve("jars/gateway-service.jar")).hasSameBinaryContentAs(Home.jarOf("gateway-service"));
        assertThat(dir.resolve("deploy/ready")).isExecutable();
        assertThat(dir.resolve("deploy/.env")).doesNotExist();
        assertThat(Release.seckill("package", "--into", dir.toString()).run("").err())
                .contains("is not an empty folder");
    }
}
