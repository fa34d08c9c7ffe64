package dev.seckill.loadtest.fault;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.seckill.launcher.mysql.MysqlGroup;
import dev.seckill.loadtest.audit.Finding;
import dev.seckill.loadtest.client.CallHistory;
import dev.seckill.loadtest.client.NewSale;
import dev.seckill.loadtest.client.SeckillClient;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("integration")
class ChaosTest {

    @ParameterizedTest
    @ValueSource(
            strings = {
                "flush-redis",
                "unreadable-message",
                "kill-rebuild",
                "wipe-kafka-kill-order",
                "kill-order-paying",
                "flush-campaign"
            })
    void thePromisesHoldThroughAFault(String scenario) {
        try (ScenarioRun run = new ScenarioRun(
                SharedStack.temporaryStack(), Scenario.named(scenario).orElseThrow(), 1, new CallHistory())) {
            ScenarioResult result = run.run();

            assertThat(result.failures()).isEmpty();
            assertThat(result.accepted()).isPositive();
        }
    }

    @Test
    void aFailoverLosesNoClaimThatWaitedForAReplica(@TempDir(cleanup = CleanupMode.ON_SUCCESS) Path dir) {
        CommandRun run = CommandRun.ofSeckill("chaos", "--scenario", "kill-primary-waiting", "--dir", dir.toString());

        assertThat(run.output())
                .containsPattern("kill-primary-waiting +1 +\\d+ +0 +0 +0 .* passed")
                .contains("took over from");
        assertThat(run.exitCode()).isZero();
        assertThat(dir.resolve("chaos")).isEmptyDirectory();
    }

    @Test
    void aReplicatedStackLosesNothingWithItsMysqlPrimary(@TempDir(cleanup = CleanupMode.ON_SUCCESS) Path dir) {
        assumeTrue(MysqlGroup.isSupported(), "MariaDB has no Group Replication");

        CommandRun run = CommandRun.ofSeckill("chaos", "--scenario", "failover-mysql", "--dir", dir.toString());

        assertThat(run.output())
                .containsPattern("failover-mysql +1 +\\d+ +0 +0 +0 .* passed")
                .contains("took over from");
        assertThat(run.exitCode()).isZero();
    }

    @Test
    void aPartitionIsRefusedOutsideTheNamespacesThatTheScriptMakes(@TempDir Path dir) {
        CommandRun run = CommandRun.ofSeckill("chaos", "--scenario", "slow-links", "--dir", dir.toString());

        assertThat(run.exitCode()).isEqualTo(2);
        assertThat(run.output()).contains("slow-links needs root on Linux");
        assertThat(dir).isEmptyDirectory();
    }

    @Test
    void anUnknownScenarioIsNamedAndNothingStarts(@TempDir Path dir) {
        CommandRun run = CommandRun.ofSeckill("chaos", "--scenario", "meteor", "--dir", dir.toString());

        assertThat(run.exitCode()).isEqualTo(2);
        assertThat(run.output()).contains("No scenario is named meteor");
        assertThat(dir).isEmptyDirectory();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --minutes 5                  | --minutes needs --random
            --random --minutes 0         | --minutes must be from 1 to 1440
            --random --scenario kill-all | --random takes neither
            """)
    void aMistakeInTheRandomModeIsNamedAndNothingStarts(String options, String cause, @TempDir Path dir) {
        CommandRun run = CommandRun.ofSeckill(
                Stream.concat(Stream.of("chaos", "--dir", dir.toString()), Stream.of(options.split(" ")))
                        .toArray(String[]::new));

        assertThat(run.exitCode()).isEqualTo(2);
        assertThat(run.output()).contains(cause);
        assertThat(dir).isEmptyDirectory();
    }

    @Test
    void freshBuyersFindOutAReportThatIsOneUnitTooHigh() {
        assertThat(buyFromStockOf(30, 31))
                .extracting(Finding::kind, Finding::count)
                .containsExactly(tuple(Finding.Kind.STRANDED, 1));
    }

    @Test
    void freshBuyersFindOutAReportThatIsOneUnitTooLow() {
        assertThat(buyFromStockOf(30, 29)).extracting(Finding::kind).containsExactly(Finding.Kind.PHANTOM);
    }

    private static List<Finding> buyFromStockOf(int stock, int reported) {
        try (SeckillClient client = SeckillClient.of(SharedStack.stack())) {
            String saleId = client.operator().open(NewSale.withStock(stock).maxQuantity(RemainingStockCheck.LOT_MAX));
            return new RemainingStockCheck(new BuyerFactory(SharedStack.stack(), client, new CallHistory()), saleId)
                    .buyExactly(reported);
        }
    }
}
