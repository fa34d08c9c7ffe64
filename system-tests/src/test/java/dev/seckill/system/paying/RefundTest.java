package dev.seckill.system.paying;

import static dev.seckill.system.support.Checks.assertProblem;
import static dev.seckill.system.support.Traffic.atOnce;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.loadtest.client.Buyer;
import dev.seckill.loadtest.client.NewSale;
import dev.seckill.loadtest.client.Payment;
import dev.seckill.loadtest.client.Reply;
import dev.seckill.loadtest.client.Request;
import dev.seckill.system.support.AbstractSingleInstanceTest;
import dev.seckill.system.support.Sale;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RefundTest extends AbstractSingleInstanceTest {
    private static final long PRICE = NewSale.PRICE;

    @Test
    void refundedGoodsStaySoldUntilTheyAreRestocked() {
        Sale sale = saleOf(1);
        Buyer buyer = newBuyer();
        String orderId = sale.paidOrder(buyer).orderId();
        assertProblem(buyer.send(Request.post("/orders/" + orderId + "/refund")), 403, "FORBIDDEN");

        String refundId = undo(orderId, "refund", Map.of("reason", "Broken screen"))
                .expect(200)
                .text("refundId");
        sale.awaitBooks(0, 0, 1);

        for (int repeat = 0; repeat < 2; repeat++) {
            assertThat(undo(orderId, "refund", Map.of("restock", true))
                            .expect(200)
                            .text("refundId"))
                    .isEqualTo(refundId);
        }
        sale.awaitBooks(1, 0, 0);
        assertThat(operator.refunds(sale.id()))
                .extracting(refund -> refund.path("reason").asString())
                .containsExactly("Broken screen");
        sale.awaitState("OPEN");
        assertThat(sale.buyTheRest()).isEqualTo(1);
    }

    @Test
    void aRefundThatFailsIsOwedUntilItSucceedsAndSuccessIsFinal() {
        Sale sale = open(NewSale.withStock(2).with("buyerRefunds", true));
        Buyer buyer = newBuyer();
        sale.paidOrder(newBuyer());
        String orderId = sale.paidOrder(buyer).orderId();
        String refundId = buyer.send(Request.post("/orders/" + orderId + "/refund"))
                .expect(200)
                .text("refundId");

        assertThat(settle("refund.failed", orderId, refundId)).isEqualTo("FAILED");
        assertThat(sale.statusOf(orderId)).isEqualTo("REFUNDING");
        assertThat(listed("/admin/refunds/owed", "refundId")).contains(refundId);
        assertMoney(sale, 2 * PRICE, 0, PRICE, 0);

        assertThat(settle("refund.succeeded", orderId, refundId)).isEqualTo("SUCCEEDED");
        assertThat(settle("refund.failed", orderId, refundId)).isEqualTo("SUCCEEDED");
        assertThat(sale.statusOf(orderId)).isEqualTo("REFUNDED");
        assertThat(listed("/admin/refunds/owed", "refundId")).doesNotContain(refundId);
        assertMoney(sale, 2 * PRICE, PRICE, 0, 0);
    }

    @Test
    void givingBackASecondPaymentLeavesTheOrderPaid() {
        Sale sale = saleOf(1);
        String orderId = sale.paidOrder(newBuyer()).orderId();

        settle(
                "refund.succeeded",
                orderId,
                payments.report(Payment.of(orderId, PRICE)).text("refundId"));
        payments.report(new Payment(orderId, "in-dollars", 7, "USD")).expect(200);

        assertThat(sale.statusOf(orderId)).isEqualTo("PAID");
        assertMoney(sale, 2 * PRICE, PRICE, 0, 0);
        assertThat(sale.books().json().path("otherCurrencies"))
                .extracting(money -> money.path("owed").asLong() + " "
                        + money.path("currency").asString())
                .containsExactly("7 USD");
    }

    @Test
    void anUnmatchedPaymentWaitsForAnOperatorWhoGivesItBackOnce() {
        Sale sale = saleOf(1);
        Payment stray = Payment.of(Sale.unusedIdLike(sale.order(newBuyer())), 500);
        payments.report(stray).expect(200);
        assertThat(listed("/admin/payments/unmatched", "paymentId")).contains(stray.paymentId());
        assertMoney(sale, 500, 0, 0, 500);
        Request giveBack = Request.post("/admin/payments/unmatched/refund")
                .json(Map.of("orderId", stray.orderId(), "paymentId", stray.paymentId()));

        List<String> refundIds = atOnce(
                List.of(1, 2, 3), click -> operator.send(giveBack).expect(200).text("refundId"));

        assertThat(refundIds).containsOnly(refundIds.getFirst());
        assertThat(listed("/admin/payments/unmatched", "paymentId")).doesNotContain(stray.paymentId());
        settle("refund.succeeded", stray.orderId(), refundIds.getFirst());
        assertMoney(sale, 500, 500, 0, 0);
    }

    @Test
    void supportFindsAScalpersOrdersAndCancelsTheUnpaidOne() {
        Sale first = saleOf(1);
        Sale second = saleOf(1);
        Buyer scalper = newBuyer();
        String paid = first.paidOrder(scalper).orderId();
        String unpaid = second.order(scalper);

        assertThat(operator.send(Request.get("/admin/orders?buyerId=" + scalper.id()))
                        .json()
                        .path("items"))
                .extracting(order -> order.path("orderId").asString())
                .containsExactly(unpaid, paid);
        assertProblem(undo(paid, "cancel", Map.of()), 409, "WRONG_STATE");
        assertProblem(undo(unpaid, "refund", Map.of()), 409, "WRONG_STATE");
        undo(unpaid, "cancel", Map.of("reason", "黄牛")).expect(200);

        assertThat(scalper.order(unpaid).text("cancelReason")).isEqualTo("黄牛");
        first.awaitBooks(0, 0, 1);
        second.awaitBooks(1, 0, 0);
    }

    private Reply undo(String orderId, String how, Map<String, ?> body) {
        return operator.send(
                Request.post("/admin/orders/" + orderId + "/" + how).json(body));
    }

    private String settle(String type, String orderId, String refundId) {
        return payments.report(Map.of("type", type, "orderId", orderId, "refundId", refundId))
                .expect(200)
                .text("status");
    }

    private List<String> listed(String route, String field) {
        return operator.list(route).stream()
                .map(item -> item.path(field).asString())
                .toList();
    }

    private static void assertMoney(Sale sale, long received, long refunded, long owed, long unmatched) {
        assertThat(Stream.of("received", "refunded", "owed", "unmatched").map(sale.books()::number))
                .containsExactly(received, refunded, owed, unmatched);
    }
}
