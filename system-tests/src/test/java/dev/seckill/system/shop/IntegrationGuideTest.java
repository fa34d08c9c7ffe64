package dev.seckill.system.shop;

import static dev.seckill.system.support.Checks.eventually;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.system.support.OnOneOfEach;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IntegrationGuideTest extends OnOneOfEach {
    @Test
    void itsStepsGoFromLoginToFulfilment(@TempDir Path scratch) throws Exception {
        String guide = Files.readString(Path.of(System.getProperty("seckill.home"), "docs/integration.md"));
        String steps = Pattern.compile("(?s)```sh\n(.*?)```")
                .matcher(guide)
                .results()
                .map(block -> block.group(1))
                .collect(joining());
        Path output = scratch.resolve("output");
        var shell = new ProcessBuilder("bash", "-euo", "pipefail", "-c", steps + "echo \"$SALE $ORDER\"")
                .redirectErrorStream(true)
                .redirectOutput(output.toFile());
        shell.environment()
                .putAll(Map.of(
                        "GATEWAY",
                        stack.url(),
                        "STACK",
                        stack.dataFolder("mysql").getParent().getParent().toString(),
                        "no_proxy",
                        "*"));

        Process run = shell.start();
        try {
            assertThat(run.waitFor(1, TimeUnit.MINUTES)).as("that it ends").isTrue();
        } finally {
            run.destroyForcibly();
        }

        assertThat(run.exitValue()).as(Files.readString(output)).isZero();
        String[] ids = Files.readAllLines(output).getLast().split(" ", -1);
        assertThat(Files.readString(output)).contains("PAID", "DUPLICATE", "address-42");
        assertThat(operator.order(ids[1]).text("status")).isEqualTo("REFUNDED");
        eventually()
                .untilAsserted(() -> assertThat(WAREHOUSE.eventsOf(ids[0]))
                        .extracting(event -> event.path("type").asString())
                        .contains("order.paid", "refund.due", "sale.closed"));
    }
}
