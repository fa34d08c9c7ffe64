package dev.seckill.loadtest.chaos;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.seckill.loadtest.audit.Finding;
import dev.seckill.loadtest.client.History;
import dev.seckill.loadtest.client.NewSale;
import dev.seckill.loadtest.client.SeckillClient;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ChaosTest {

    @ParameterizedTest
    @ValueSource(strings = {"flush-redis", "unreadable-message", "kill-rebuild"})
    void thePromisesHoldThroughAFault(String scenario) {
        try (Trial trial =
                new Trial(SharedStage.stage(), Scenario.named(scenario).orElseThrow(), 1, new History())) {
            Result result = trial.run();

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
    void anUnknownScenarioIsNamedAndNothingStarts(@TempDir Path dir) {
        CommandRun run = CommandRun.ofSeckill("chaos", "--scenario", "meteor", "--dir", dir.toString());

        assertThat(run.exitCode()).isEqualTo(2);
        assertThat(run.output()).contains("No scenario is named meteor");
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
        try (SeckillClient client = SeckillClient.of(SharedStage.stack())) {
            String saleId = client.operator().open(NewSale.withStock(stock).maxQuantity(FreshBuyers.LOT_MAX));
            return new FreshBuyers(new Entrance(SharedStage.stack(), client, new History()), saleId)
                    .buyExactly(reported);
        }
    }
}
