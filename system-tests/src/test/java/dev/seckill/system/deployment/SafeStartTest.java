package dev.seckill.system.deployment;

import static dev.seckill.system.support.Checks.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.launcher.process.TcpServerProgram;
import dev.seckill.system.support.Shell;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SafeStartTest extends OnTheComposeFile {
    @ParameterizedTest
    @CsvSource({
        "gateway, SECKILL_ADMIN_SECRET, '', SECKILL_ADMIN_SECRET is not set",
        "seckill, SECKILL_INTERNAL_SECRET, 0123456789abcdef0123456789abcdef, SECKILL_INTERNAL_SECRET is weak",
        "order, SECKILL_ORDERDATABASES, jdbc:mysql://mysql:3306/, seckill.order-databases has been shortened"
    })
    void aServiceRefusesToStartAndSaysWhy(String service, String variable, String value, String reason) {
        Map<String, String> environment = Container.named(service).environment();
        environment.put(variable, value);
        var program = (TcpServerProgram) deployment.images.service(service, environment);

        Shell.Result start = new Shell(program.command(), Release.home(), program.environment())
                .with(Map.of("SERVER_PORT", "0", "SECKILL_METRICS_PORT", "0"))
                .run("");

        assertThat(start.status()).isOne();
        assertThat(start.out())
                .contains("APPLICATION FAILED TO START", "\n" + reason)
                .doesNotContain("\tat ");
    }

    @Test
    void aRedisThatMayLoseClaimsIsWarnedOfAndTheShippedOneIsNot() {
        String[] warnings = {
            "its maxmemory-policy is allkeys-lru", "its appendonly is no", "its appendfsync is everysec"
        };
        assertThat(deployment.logOf("seckill")).doesNotContain("Set it to");

        configureRedis("maxmemory-policy allkeys-lru appendonly no appendfsync everysec");
        eventually().untilAsserted(() -> assertThat(deployment.logOf("seckill")).contains(warnings));

        configureRedis("maxmemory-policy noeviction appendonly yes appendfsync always");
        eventually()
                .untilAsserted(() -> assertThat(deployment.logOf("seckill"))
                        .contains("Redis keeps what it acknowledges again")
                        .containsOnlyOnce(warnings[0]));
    }

    private void configureRedis(String settings) {
        Shell ping = deployment.images.healthCheck("redis");
        List<String> command = new ArrayList<>(ping.command());
        command.removeLast();
        command.addAll(List.of(("CONFIG SET " + settings).split(" ", -1)));
        new Shell(command, ping.folder(), ping.environment()).output();
    }
}
