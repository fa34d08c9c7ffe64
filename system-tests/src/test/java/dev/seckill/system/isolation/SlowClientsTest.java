package dev.seckill.system.isolation;

import static dev.seckill.system.support.Checks.assertProblem;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.loadtest.client.Await;
import dev.seckill.loadtest.client.Buyer;
import dev.seckill.loadtest.client.NewSale;
import dev.seckill.loadtest.client.Payment;
import dev.seckill.loadtest.client.Request;
import dev.seckill.system.support.AbstractSingleInstanceTest;
import dev.seckill.system.support.RawConnection;
import dev.seckill.system.support.RawConnections;
import dev.seckill.system.support.Requests;
import dev.seckill.system.support.Sale;
import dev.seckill.system.support.Stopwatch;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class SlowClientsTest extends AbstractSingleInstanceTest {
    private static final int SLOW_SENDERS = 400;
    private static final int PIECES = 8;
    private static final Duration BETWEEN_PIECES = Duration.ofMillis(500);

    private static final Duration DEADLINE = Duration.ofSeconds(10);

    /** Sooner than the 30 s that a service has to answer, and than the idle timeout. */
    private static final Duration BEFORE_OTHER_TIMEOUTS = Duration.ofSeconds(25);

    @Test
    void otherCallsSucceedWhile400ClientsEachTakeFourSecondsOverAWebhookBody() {
        Sale sale = saleOf(PIECES + 1);
        List<Buyer> buyers = newBuyers(PIECES);
        List<String> orderIds = sale.orders(buyers);
        Request notice = Requests.noticeOf(Payment.of(sale.order(newBuyer()), NewSale.PRICE), payments);
        String body = notice.body();

        try (RawConnections slow = RawConnections.open(stack, SLOW_SENDERS)) {
            slow.all().forEach(connection -> connection.send(RawConnection.headOf(notice)));
            var sending = new Stopwatch();
            for (int piece = 0; piece < PIECES; piece++) {
                String orderId = orderIds.get(piece);
                payments.report(Payment.of(orderId, NewSale.PRICE)).expect(200);
                assertThat(buyers.get(piece).order(orderId).text("status")).isEqualTo("PAID");
                operator.order(orderId).expect(200);

                Await.elapse(BETWEEN_PIECES.multipliedBy(piece + 1).minus(sending.elapsed()));
                String text = body.substring(body.length() * piece / PIECES, body.length() * (piece + 1) / PIECES);
                slow.all().forEach(connection -> connection.send(text));
            }

            assertThat(slow.read())
                    .extracting(reply -> reply.expect(200).text("outcome"))
                    .containsOnly("PAID", "DUPLICATE")
                    .containsOnlyOnce("PAID");
        }
        sale.awaitBooks(0, 0, PIECES + 1);
    }

    /** All start first, so that their waits overlap. */
    @TestFactory
    List<DynamicTest> aRequestHasTenSecondsForItsHeadAndTenForItsBody() {
        Request notice = payments.signed(" ".repeat(1_000) + "{}", Instant.now());
        Request claim = Requests.by(newBuyer(), saleOf(1).claimRequest()).body(notice.body());
        Map<String, Runnable> rules = Map.of(
                "a head that stops halfway closes the connection",
                () -> assertClosedAfterTheDeadline(""),
                "a head that never stops coming closes the connection",
                () -> assertClosedAfterTheDeadline("a"),
                "a notice's body that never starts is a 400",
                () -> assertRefusedAfterTheDeadline(notice, ""),
                "a notice's body that never stops coming is a 400",
                () -> assertRefusedAfterTheDeadline(notice, " "),
                "a claim's body that never stops coming is a 400",
                () -> assertRefusedAfterTheDeadline(claim, " "));

        return rules.entrySet().stream()
                .map(rule -> {
                    var outcome = CompletableFuture.runAsync(rule.getValue(), Thread::startVirtualThread);
                    return DynamicTest.dynamicTest(rule.getKey(), outcome::join);
                })
                .toList();
    }

    private void assertClosedAfterTheDeadline(String repeated) {
        try (var connection = new RawConnection(stack, "gateway-1")) {
            assertThat(SlowSender.timeUntilAResponse(connection, SlowSender.UNFINISHED_HEAD, repeated))
                    .isBetween(DEADLINE.minus(Stopwatch.TIMER_TOLERANCE), BEFORE_OTHER_TIMEOUTS);
            assertThat(connection.closesWithin(DEADLINE)).isTrue();
        }
    }

    private void assertRefusedAfterTheDeadline(Request request, String repeated) {
        try (var connection = new RawConnection(stack, "gateway-1")) {
            assertThat(SlowSender.timeUntilAResponse(connection, RawConnection.headOf(request), repeated))
                    .isBetween(DEADLINE.minus(Stopwatch.TIMER_TOLERANCE), BEFORE_OTHER_TIMEOUTS);
            assertProblem(connection.read(), 400, "INVALID_REQUEST");
        }
    }
}
