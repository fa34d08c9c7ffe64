package dev.seckill.system.shop;

import static dev.seckill.system.support.Checks.eventually;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.launcher.tools.Home;
import dev.seckill.system.support.AbstractSingleInstanceTest;
import dev.seckill.system.support.Shell;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IntegrationGuideTest extends AbstractSingleInstanceTest {
    @Test
    void itsStepsGoFromLoginToFulfilment(@TempDir Path scratch) throws Exception {
        String guide = Files.readString(Home.resolve("docs/integration.md"));
        String steps = Pattern.compile("(?s)```sh\n(.*?)```")
                .matcher(guide)
                .results()
                .map(block -> block.group(1))
                .collect(joining());
        String output = Shell.in(scratch, "bash", "-euo", "pipefail", "-c", steps + "echo \"$SALE $ORDER\"")
                .with(Map.of(
                        "GATEWAY",
                        stack.url(),
                        "STACK",
                        stack.dataFolder("mysql").getParent().getParent().toString()))
                .output();

        String[] ids = output.lines().toList().getLast().split(" ", -1);
        assertThat(output).contains("PAID", "DUPLICATE", "address-42");
        assertThat(operator.order(ids[1]).text("status")).isEqualTo("REFUNDED");
        eventually()
                .untilAsserted(() -> assertThat(EVENT_RECEIVER.eventsOf(ids[0]))
                        .extracting(event -> event.path("type").asString())
                        .contains("order.paid", "refund.due", "sale.closed"));
    }
}
