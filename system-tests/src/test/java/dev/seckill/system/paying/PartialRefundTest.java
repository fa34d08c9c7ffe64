package dev.seckill.system.paying;

import static dev.seckill.system.support.Checks.assertNamesField;
import static dev.seckill.system.support.Checks.assertProblem;
import static dev.seckill.system.support.Checks.eventually;
import static dev.seckill.system.support.Traffic.atOnce;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.launcher.standin.Trade;
import dev.seckill.loadtest.client.NewSale;
import dev.seckill.loadtest.client.Payment;
import dev.seckill.loadtest.client.Reply;
import dev.seckill.loadtest.client.Request;
import dev.seckill.system.support.Sale;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Refunds of a part of an order, and the refunds and disputes that begin at a provider. */
class PartialRefundTest extends AbstractProviderTest {

    @Test
    void anOrderStaysPaidUntilItsLastUnitIsRefundedWithTheShipping() {
        Sale sale = open(NewSale.withStock(3).maxQuantity(3).with("shippingFee", 800));
        Payment payment = paidByWebhook(sale, 3);
        String orderId = payment.orderId();
        assertNamesField(
                operator.send(
                        Request.post("/admin/orders/" + orderId + "/refund").json(Map.of("quantity", 1))),
                "Idempotency-Key");

        Reply first = refund(orderId, Map.of("quantity", 1), "one").expect(200);

        assertThat(first.text("status")).isEqualTo("PAID");
        assertThat(refund(orderId, Map.of("quantity", 1), "one").number("refundedAmount"))
                .isEqualTo(PRICE);
        assertNamesField(refund(orderId, Map.of("quantity", 2), "one"), "Idempotency-Key");
        assertNamesField(refund(orderId, Map.of("amount", 1, "restock", true)), "restock");
        assertProblem(refund(orderId, Map.of("quantity", 3)), 409, "WRONG_STATE");
        assertThat(refund(orderId, Map.of("quantity", 2)).text("status")).isEqualTo("REFUNDING");
        List<JsonNode> refunds = operator.refunds(sale.id());
        assertThat(refunds)
                .extracting(refund -> refund.path("amount").asLong())
                .containsExactly(PRICE, 2 * PRICE + 800);

        assertNamesField(settle(refunds.getLast(), PRICE), "amount");
        settle(refunds.getLast(), 2 * PRICE + 800).expect(200);
        assertThat(sale.statusOf(orderId)).isEqualTo("REFUNDING");
        settle(refunds.getFirst(), PRICE).expect(200);
        assertThat(sale.statusOf(orderId)).isEqualTo("REFUNDED");
        awaitMoney(sale, payment.amount(), payment.amount(), 0);
    }

    @Test
    void racingRefundsNeverExceedThePayment() {
        Sale sale = saleOf(1);
        Checkout checkout = paid(sale, "stripe");

        List<Reply> replies =
                atOnce(Collections.nCopies(8, Map.of("amount", 6_000)), part -> refund(checkout.orderId(), part));

        assertThat(replies).extracting(Reply::status).containsExactlyInAnyOrder(200, 200, 200, 409, 409, 409, 409, 409);
        awaitMoney(sale, PRICE, 18_000, 0);
        assertThat(standIns.trade(checkout.attemptId()).refunded()).isEqualTo(18_000);
    }

    @Test
    void theWebhookTakesARefundThatBeganAtTheProviderOnceAndItVoidsTheVoucher() {
        Sale sale = open(NewSale.ofVouchers(1));
        Payment payment = paidByWebhook(sale, 1);

        assertNamesField(begunAtProvider(payment, "re_1", PRICE + 1), "amount");
        assertThat(begunAtProvider(payment, "re_1", PRICE).text("status")).isEqualTo("SUCCEEDED");
        begunAtProvider(payment, "re_1", PRICE).expect(200);
        assertNamesField(begunAtProvider(payment, "re_2", 1), "amount");

        assertProblem(redeem(payment.orderId()), 409, "WRONG_STATE");
        awaitMoney(sale, PRICE, PRICE, 0);
        eventually()
                .until(() -> eventsOf(sale)
                        .equals(List.of("order.paid", "order.refunding", "order.refunded", "order.restocked")));
    }

    @Test
    void aUsedVoucherThatIsRefundedAtTheProviderCannotBeMadeUsableAgain() {
        Sale sale = open(NewSale.ofVouchers(1));
        Payment payment = paidByWebhook(sale, 1);
        redeem(payment.orderId()).expect(200);

        begunAtProvider(payment, "re_1", PRICE).expect(200);

        assertThat(operator.order(payment.orderId()).number("refundedAmount")).isEqualTo(PRICE);
        assertProblem(
                operator.send(Request.post("/admin/orders/" + payment.orderId() + "/unredeem")
                        .json(Map.of("reason", "Mistake"))),
                409,
                "WRONG_STATE");
    }

    @Test
    void aDisputedVoucherIsVoidUntilTheShopWins() {
        Sale sale = open(NewSale.ofVouchers(1));
        Checkout checkout = paid(sale, "stripe");
        standIns.dispute(checkout.attemptId(), "needs_response");
        eventually()
                .until(() -> operator.order(checkout.orderId()).text("dispute").equals("OPEN"));
        assertProblem(redeem(checkout.orderId()), 409, "WRONG_STATE");
        assertProblem(refund(checkout.orderId(), Map.of()), 409, "WRONG_STATE");

        standIns.dispute(checkout.attemptId(), "won");
        standIns.notices(checkout.attemptId())
                .reversed()
                .forEach(notice -> client.send(notice).expect(200));

        redeem(checkout.orderId()).expect(200);
        eventually()
                .until(() -> eventsOf(sale)
                        .equals(List.of("order.paid", "order.disputed", "order.disputed", "order.redeemed")));
    }

    @Test
    void theWebhookTakesADispute() {
        Payment payment = paidByWebhook(open(NewSale.ofVouchers(1)), 1);

        payments.report(Map.of(
                        "type", "payment.disputed", "orderId", payment.orderId(), "paymentId", payment.paymentId()))
                .expect(200);

        assertProblem(redeem(payment.orderId()), 409, "WRONG_STATE");
    }

    @Test
    void aRefundThatTheBankSendsBackIsOwedAgainAndMadeAgain() {
        Sale sale = saleOf(1);
        Checkout checkout = paid(sale, "stripe");
        refund(checkout.orderId(), Map.of()).expect(200);
        sale.awaitStatus(checkout.orderId(), "REFUNDED");

        standIns.settleLastRefund(checkout.attemptId(), Trade.RefundStatus.FAILED);

        eventually()
                .until(() -> eventsOf(sale)
                        .equals(List.of(
                                "order.paid",
                                "refund.due",
                                "order.refunding",
                                "order.refunded",
                                "order.refunding",
                                "order.refunded")));
        assertThat(standIns.trade(checkout.attemptId()).refunds())
                .extracting(Trade.Refund::status)
                .containsExactly(Trade.RefundStatus.FAILED, Trade.RefundStatus.SUCCEEDED);
    }

    private Payment paidByWebhook(Sale sale, int units) {
        Payment payment = Payment.of(operator.order(sale.order(newBuyer(), units)));
        payments.report(payment).expect(200);
        return payment;
    }

    private Reply settle(JsonNode refund, long amount) {
        return payments.report(Map.of(
                "type",
                "refund.succeeded",
                "orderId",
                refund.path("orderId").asString(),
                "refundId",
                refund.path("refundId").asString(),
                "amount",
                amount));
    }

    private Reply begunAtProvider(Payment payment, String providerRefundId, long amount) {
        return payments.report(Map.of(
                "type",
                "refund.succeeded",
                "orderId",
                payment.orderId(),
                "paymentId",
                payment.paymentId(),
                "providerRefundId",
                providerRefundId,
                "amount",
                amount));
    }

    private Reply redeem(String orderId) {
        return operator.send(Request.post("/admin/redemptions")
                .json(Map.of("code", operator.order(orderId).text("redemptionCode"))));
    }
}
