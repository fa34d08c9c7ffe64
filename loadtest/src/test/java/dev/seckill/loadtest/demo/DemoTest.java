package dev.seckill.loadtest.demo;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.launcher.stack.LocalStack;
import dev.seckill.launcher.stack.StackStatus;
import dev.seckill.loadtest.chaos.CommandRun;
import dev.seckill.loadtest.chaos.SharedStage;
import dev.seckill.loadtest.client.SeckillClient;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;

class DemoTest {

    private static final Scale SMALL = new Scale(50, 1_000, 5_000, Duration.ofSeconds(3), Duration.ofSeconds(4));

    @Test
    void theDemoSellsOutAndLeavesARunningStackAsItFoundIt() {
        LocalStack stack = SharedStage.stack();
        StackStatus before = stack.status();

        CommandRun run = CommandRun.of(
                new CommandLine(new DemoCommand(SMALL)),
                "--dir",
                SharedStage.folder().toString());

        assertThat(run.output())
                .contains("The books balance: 50 phones on sale, 50 sold.")
                .doesNotContain("✗");
        assertThat(run.exitCode()).isZero();
        assertThat(stack.status()).isEqualTo(before);
        try (SeckillClient client = SeckillClient.of(stack)) {
            assertThat(client.operator().blacklist()).isEmpty();
        }
    }
}
