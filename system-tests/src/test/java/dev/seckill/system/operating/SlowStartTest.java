package dev.seckill.system.operating;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.loadtest.client.Await;
import dev.seckill.loadtest.client.NewSale;
import dev.seckill.loadtest.client.Reply;
import dev.seckill.system.support.AbstractSingleInstanceTest;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A frozen process stands in for one that has just started on a busy machine. Each stall is longer than the timeout for that process. */
class SlowStartTest extends AbstractSingleInstanceTest {
    @ParameterizedTest
    @CsvSource({"order-1, PT5S", "redis-1, PT2S"})
    void aSaleIsCreatedAlthoughAProcessAnswersLate(String process, Duration stall) {
        stack.freeze(process);
        CompletableFuture<Reply> creation = CompletableFuture.supplyAsync(() -> operator.create(NewSale.withStock(7)));
        Await.elapse(stall);
        stack.thaw(process);

        assertThat(creation.join().status()).as("%s", creation.join()).isEqualTo(201);
        assertThat(operator.books(creation.join().text("id")).available()).isEqualTo(7);
        awaitHealthy();
    }
}
