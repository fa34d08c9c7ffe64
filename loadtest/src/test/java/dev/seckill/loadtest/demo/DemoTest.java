package dev.seckill.loadtest.demo;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.launcher.stack.LocalStack;
import dev.seckill.launcher.stack.StackStatus;
import dev.seckill.loadtest.client.SeckillClient;
import dev.seckill.loadtest.fault.CommandRun;
import dev.seckill.loadtest.fault.SharedStack;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;

@Tag("integration")
class DemoTest {

    private static final DemoSize SMALL = new DemoSize(50, 1_000, 5_000);

    @Test
    void theDemoSellsOutAndLeavesARunningStackAsItFoundIt() {
        LocalStack stack = SharedStack.stack();
        StackStatus before = stack.status();

        CommandRun run = CommandRun.of(
                new CommandLine(new DemoCommand(SMALL)),
                "--dir",
                SharedStack.folder().toString());

        assertThat(run.output())
                .contains("The books balance: 50 phones on sale, 50 sold.")
                .contains("5 orders expired unpaid, and other buyers bought those phones.")
                .containsPattern("Every phone was sold and paid for [0-9.]+ s after the opening")
                .contains("not started", "too fast from one address", "sold out", "over the sale's rate")
                .containsPattern("4 Blacklist .* blacklisted")
                .doesNotContain("✗");
        assertThat(run.exitCode()).isZero();
        assertThat(stack.status()).isEqualTo(before);
        try (SeckillClient client = SeckillClient.of(stack)) {
            assertThat(client.operator().blacklist()).isEmpty();
        }
    }
}
