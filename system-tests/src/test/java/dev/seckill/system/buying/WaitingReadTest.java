package dev.seckill.system.buying;

import static dev.seckill.system.support.Checks.assertProblem;
import static dev.seckill.system.support.Traffic.atOnce;
import static java.util.Collections.nCopies;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.loadtest.client.Buyer;
import dev.seckill.loadtest.client.Reply;
import dev.seckill.loadtest.client.Request;
import dev.seckill.system.support.AbstractTwoInstanceTest;
import dev.seckill.system.support.DatabaseLock;
import dev.seckill.system.support.Sale;
import dev.seckill.system.support.Stopwatch;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** With two order services, the one that holds a read is not always the one that writes the order. */
class WaitingReadTest extends AbstractTwoInstanceTest {
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(10);

    private record Timed(Reply reply, Duration time) {}

    private record Case(List<String> preferences, int fromSeconds, int beforeSeconds) {}

    @Test
    void waitingReadsAreAnsweredWhenTheOrderIsWrittenAndNotAtTheEndOfTheWait() throws SQLException {
        Sale sale = saleOf(1);
        Buyer buyer = newBuyer();

        try (DatabaseLock lock = DatabaseLock.onSale(stack, sale)) {
            String orderId = sale.claim(buyer).orderId();
            var waiting = CompletableFuture.supplyAsync(
                    () -> atOnce(nCopies(6, "wait=10"), preference -> read(buyer, orderId, List.of(preference))),
                    Thread::startVirtualThread);
            assertThat(read(buyer, orderId, List.of("wait=1")).reply().text("status"))
                    .isEqualTo("QUEUED");

            lock.release();

            assertThat(waiting.join()).allSatisfy(read -> {
                assertThat(read.reply().text("status")).isEqualTo("PENDING_PAYMENT");
                assertThat(read.time()).isLessThan(LONGEST_WAIT.minus(Stopwatch.TIMER_TOLERANCE));
            });
        }
    }

    @Test
    void aQueuedOrderIsShownAfterTheWaitWhichIsAtMostTenSecondsAndNoneIfItIsUnreadable() throws SQLException {
        Sale sale = saleOf(1);
        Buyer buyer = newBuyer();
        List<Case> cases = List.of(
                new Case(List.of("wait=2"), 2, 9),
                new Case(List.of("respond-async, wait=2"), 2, 9),
                new Case(List.of("wait=2, handling=lenient"), 2, 9),
                new Case(List.of("return=minimal", "wait=2"), 2, 9),
                new Case(List.of("wait=10"), 10, 20),
                new Case(List.of("wait=600"), 10, 20),
                new Case(List.of("wait=0"), 0, 9),
                new Case(List.of("wait=soon"), 0, 9),
                new Case(List.of("wait=-10"), 0, 9),
                new Case(List.of("wait="), 0, 9),
                new Case(List.of("await=10"), 0, 9),
                new Case(List.of(), 0, 9));

        try (DatabaseLock lock = DatabaseLock.onSale(stack, sale)) {
            String orderId = sale.claim(buyer).orderId();

            List<Timed> reads = atOnce(cases, each -> read(buyer, orderId, each.preferences()));

            lock.release();
            for (int number = 0; number < cases.size(); number++) {
                Case expected = cases.get(number);
                Timed read = reads.get(number);
                assertThat(read.reply().text("status")).as("%s", expected).isEqualTo("QUEUED");
                assertThat(read.reply().header("Preference-Applied")).isEmpty();
                assertThat(read.time())
                        .as("%s", expected)
                        .isBetween(
                                Duration.ofSeconds(expected.fromSeconds()).minus(Stopwatch.TIMER_TOLERANCE),
                                Duration.ofSeconds(expected.beforeSeconds()));
            }
        }
        sale.awaitBooks(0, 1, 0);
    }

    @Test
    void nobodyWaitsForAnOrderThatIsWrittenUnknownOrAnothers() {
        Buyer buyer = newBuyer();
        String orderId = saleOf(1).order(buyer);
        List<String> wait = List.of("wait=10");

        Timed written = read(buyer, orderId, wait);
        Timed unknown = read(buyer, Sale.unusedIdLike(orderId), wait);
        Timed anothers = read(newBuyer(), orderId, wait);

        assertThat(written.reply().text("status")).isEqualTo("PENDING_PAYMENT");
        assertProblem(unknown.reply(), 404, "ORDER_NOT_FOUND");
        assertProblem(anothers.reply(), 404, "ORDER_NOT_FOUND");
        assertThat(List.of(written, unknown, anothers))
                .allSatisfy(read -> assertThat(read.time()).isLessThan(LONGEST_WAIT.minus(Stopwatch.TIMER_TOLERANCE)));
    }

    private static Timed read(Buyer buyer, String orderId, List<String> preferences) {
        Request request = Request.get("/orders/" + orderId);
        for (String preference : preferences) {
            request = request.header("Prefer", preference);
        }
        var waiting = new Stopwatch();
        Reply reply = buyer.send(request);
        return new Timed(reply, waiting.elapsed());
    }
}
