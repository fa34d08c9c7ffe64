package dev.seckill.system.paying;

import static dev.seckill.system.support.Checks.assertProblem;
import static dev.seckill.system.support.RawConnections.burst;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.seckill.loadtest.client.NewSale;
import dev.seckill.loadtest.client.Payment;
import dev.seckill.loadtest.client.Reply;
import dev.seckill.loadtest.client.Request;
import dev.seckill.system.support.AbstractSingleInstanceTest;
import dev.seckill.system.support.DatabaseLock;
import dev.seckill.system.support.Requests;
import dev.seckill.system.support.Sale;
import dev.seckill.system.support.StatementLog;
import dev.seckill.system.support.Stopwatch;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class PaymentBatchTest extends AbstractSingleInstanceTest {
    private static final int GOOD = 30;

    @Test
    void noticesThatComeTogetherShareTransactions() throws SQLException {
        int orders = 200;
        Sale sale = saleOf(orders);
        List<Request> notices =
                sale.orders(newBuyers(orders)).stream().map(this::noticeFor).toList();

        StatementLog log = StatementLog.during(stack, () -> assertAllPaid(burst(stack, notices)));

        assertThat(log.insertsByTransaction().stream()
                        .filter(inserts -> inserts.contains(sale.id()))
                        .count())
                .as("the transactions for %d notices", orders)
                .isBetween(1L, orders / 4L);
        sale.awaitBooks(0, 0, orders);
    }

    @Test
    void aNoticeThatIsForgedUnreadableOrForNoOrderFailsNoOther() {
        Sale sale = saleOf(GOOD + 1);
        String unpaid = sale.order(newBuyer());
        List<Request> bad = List.of(
                Requests.noticeOf(
                        Payment.of(unpaid, NewSale.PRICE), client.shadow().payments()),
                payments.signed("{\"type\": ", Instant.now()),
                noticeFor("another-shops-order"),
                noticeFor(Sale.unusedIdLike(unpaid)));

        List<Reply> replies = sendAmongGoodOnes(sale, bad);

        assertProblem(replies.get(0), 401, "UNAUTHENTICATED");
        assertProblem(replies.get(1), 400, "INVALID_REQUEST");
        assertProblem(replies.get(2), 400, "INVALID_REQUEST");
        assertThat(replies.get(3).text("outcome")).isEqualTo("UNMATCHED");
        sale.awaitBooks(0, 1, GOOD);
    }

    @Test
    void aPaymentThatComesTwiceInABatchIsRecordedOnce() {
        Sale sale = saleOf(GOOD + 1);
        Request notice = noticeFor(sale.order(newBuyer()));

        List<Reply> replies = sendAmongGoodOnes(sale, List.of(notice, notice));

        assertThat(replies)
                .extracting(reply -> reply.text("outcome"), reply -> reply.text("originalOutcome"))
                .containsExactlyInAnyOrder(tuple("PAID", ""), tuple("DUPLICATE", "PAID"));
        assertThat(sale.books().number("received")).isEqualTo((GOOD + 1) * NewSale.PRICE);
        assertThat(operator.refunds(sale.id())).isEmpty();
    }

    @Test
    void ofTwoPaymentsForOneOrderInABatchOnePaysAndTheOtherIsOwedBack() {
        Sale sale = saleOf(GOOD + 1);
        String orderId = sale.order(newBuyer());

        List<Reply> replies = sendAmongGoodOnes(sale, List.of(noticeFor(orderId), noticeFor(orderId)));

        assertThat(replies).extracting(reply -> reply.text("outcome")).containsExactlyInAnyOrder("PAID", "REFUND_DUE");
        assertThat(operator.refunds(sale.id()))
                .extracting(refund -> refund.path("refundId").asString())
                .singleElement()
                .isIn(replies.stream().map(reply -> reply.text("refundId")).toList());
        assertThat(sale.books().number("owed")).isEqualTo(NewSale.PRICE);
        sale.awaitBooks(0, 0, GOOD + 1);
    }

    @Test
    void aNoticeForALockedOrderWaitsAndGetsA503WhileTheOthersArePaid() throws SQLException {
        Sale sale = saleOf(GOOD + 1);
        String orderId = sale.order(newBuyer());
        Request notice = noticeFor(orderId);

        try (DatabaseLock lock = DatabaseLock.onOrder(stack, orderId)) {
            assertProblem(sendAmongGoodOnes(sale, List.of(notice)).getFirst(), 503, "UNAVAILABLE");
            var waiting = new Stopwatch();
            assertProblem(client.send(notice), 503, "UNAVAILABLE");
            assertThat(waiting.elapsed()).isGreaterThan(Duration.ofSeconds(1));
            assertThat(sale.statusOf(orderId)).isEqualTo("PENDING_PAYMENT");
            lock.release();
        }

        // After a 503 the outcome is unknown, so an earlier try may be the one that pays.
        assertThat(client.send(notice).expect(200).text("outcome")).isIn("PAID", "DUPLICATE");
        sale.awaitBooks(0, 0, GOOD + 1);
        assertThat(operator.refunds(sale.id())).isEmpty();
    }

    /** Sends them in the middle of a burst of good notices, which must all be paid, and returns their own replies. */
    private List<Reply> sendAmongGoodOnes(Sale sale, List<Request> odd) {
        List<Request> notices = new ArrayList<>(
                sale.orders(newBuyers(GOOD)).stream().map(this::noticeFor).toList());
        int from = GOOD / 2;
        notices.addAll(from, odd);

        List<Reply> replies = burst(stack, notices);

        assertAllPaid(replies.subList(0, from));
        assertAllPaid(replies.subList(from + odd.size(), replies.size()));
        return replies.subList(from, from + odd.size());
    }

    private Request noticeFor(String orderId) {
        return Requests.noticeOf(Payment.of(orderId, NewSale.PRICE), payments);
    }

    private static void assertAllPaid(List<Reply> replies) {
        assertThat(replies)
                .extracting(reply -> reply.expect(200).text("outcome"))
                .containsOnly("PAID");
    }
}
