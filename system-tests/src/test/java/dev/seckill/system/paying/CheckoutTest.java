package dev.seckill.system.paying;

import static dev.seckill.system.support.Checks.assertNamesField;
import static dev.seckill.system.support.Checks.assertProblem;
import static dev.seckill.system.support.Checks.eventually;
import static dev.seckill.system.support.Traffic.onThreads;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.launcher.standin.Fault;
import dev.seckill.launcher.standin.Trade;
import dev.seckill.loadtest.client.Buyer;
import dev.seckill.loadtest.client.NewSale;
import dev.seckill.loadtest.client.Payment;
import dev.seckill.loadtest.client.ProviderStandIns;
import dev.seckill.loadtest.client.Reply;
import dev.seckill.loadtest.client.Request;
import dev.seckill.system.support.OpenApiContract;
import dev.seckill.system.support.Sale;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class CheckoutTest extends AbstractProviderTest {

    private static final Map<String, Object> ADDRESS =
            Map.of("name", "=张三", "phone", "+86 138 0000 0000", "city", "上海", "lines", List.of("Secret Street 7", ""));

    @Test
    void theTotalHasShippingAndACouponAndTheAddressReachesTheShopButNoLog() throws IOException {
        Sale sale = open(
                NewSale.withStock(2).maxQuantity(2).with("shippingFee", 800).with("needsDelivery", true));
        Buyer buyer = newBuyer();
        String orderId = sale.order(buyer, 2);
        assertProblem(start(buyer, orderId, "wechat"), 409, "WRONG_STATE");
        assertProblem(setAddress(newBuyer(), orderId), 404, "ORDER_NOT_FOUND");

        setAddress(buyer, orderId).expect(200);
        Reply edited = edit(
                        orderId,
                        Map.of(
                                "adjustments",
                                List.of(Map.of("label", "Coupon", "amount", -1000)),
                                "metadata",
                                Map.of("coupon", "SPRING")))
                .expect(200);
        String attemptId = start(buyer, orderId, "wechat").expect(201).text("attemptId");
        assertProblem(edit(orderId, Map.of("adjustments", List.of())), 409, "WRONG_STATE");
        assertThat(standIns.pay(attemptId)
                        .expect(200)
                        .json()
                        .at("/terms/amount")
                        .asLong())
                .isEqualTo(2 * PRICE - 200)
                .isEqualTo(edited.number("amount"));

        sale.awaitStatus(orderId, "PAID");
        assertProblem(
                buyer.send(Request.patch("/orders/" + orderId)
                        .json(Map.of("delivery", Map.of("name", "Li", "lines", List.of("Elsewhere"))))),
                409,
                "WRONG_STATE");
        eventually().until(() -> eventsOf(sale).equals(List.of("order.updated", "order.updated", "order.paid")));
        JsonNode paid = EVENT_RECEIVER.eventsOf(sale.id()).getLast();
        assertThat(paid.at("/delivery/lines").toString()).isEqualTo("[\"Secret Street 7\"]");
        assertThat(paid.at("/metadata/coupon").asString()).isEqualTo("SPRING");
        EVENT_RECEIVER.eventsOf(sale.id()).forEach(OpenApiContract.servedBy(client)::assertEventIsAsDocumented);
        assertThat(operator.send(Request.get(sale.route("/orders.csv"))).body())
                .contains(",Phone,396.00,800,-1000,'=张三,'+86 138 0000 0000,,,上海,,Secret Street 7,");
        edit(orderId, Map.of("delivery", Map.of("name", "Li", "lines", List.of("Secret Street 8"))))
                .expect(200);
        assertThat(operator.send(Request.get("/admin/audit-log?target=" + orderId))
                        .body())
                .contains("order.edit")
                .doesNotContain("Secret Street");
        for (String process : List.of("gateway-1", "seckill-1", "order-1")) {
            assertThat(Files.readString(stack.logFile(process))).doesNotContain("Secret Street");
        }
    }

    @Test
    void theWebhookPaysTheSameTotalAndAnOrderKeepsTheFeeThatItWasWrittenWith() {
        Sale sale = open(NewSale.withStock(1).with("shippingFee", 800));
        String orderId = sale.order(newBuyer());

        assertThat(sale.edit(Map.of("shippingFee", 0)).expect(200).number("shippingFee"))
                .isZero();

        assertThat(payments.report(Payment.of(orderId, PRICE)).text("outcome")).isEqualTo("REFUND_DUE");
        assertThat(payments.report(Payment.of(orderId, PRICE + 800)).text("outcome"))
                .isEqualTo("PAID");
    }

    @Test
    void anOrderThatComesToNothingIsPaidOnceItHasItsAddress() {
        Sale sale = open(NewSale.withStock(1).with("needsDelivery", true));
        Buyer buyer = newBuyer();
        String orderId = sale.order(buyer);

        assertNamesField(
                edit(orderId, Map.of("adjustments", List.of(Map.of("label", "Too much", "amount", -PRICE - 1)))),
                "adjustments");
        assertNamesField(
                edit(orderId, Map.of("adjustments", List.of(Map.of("label", "No amount")))), "adjustments[0].amount");
        assertThat(edit(orderId, Map.of("adjustments", List.of(Map.of("label", "Prize", "amount", -PRICE))))
                        .text("status"))
                .isEqualTo("PENDING_PAYMENT");

        assertThat(setAddress(buyer, orderId).text("status")).isEqualTo("PAID");
    }

    @ParameterizedTest
    @CsvSource({
        "https://shop.example.com/thanks?a=1, 201",
        "https://shop.example.com.evil.test/, 400",
        "https://shop.example.com@evil.test/, 400",
        "javascript:alert(1), 400"
    })
    void aBuyerIsSentBackOnlyToAListedOrigin(String returnUrl, int status) {
        Buyer buyer = newBuyer();

        Reply reply = buyer.send(Request.post("/orders/" + saleOf(1).order(buyer) + "/payments")
                .json(Map.of("provider", "alipay", "returnUrl", returnUrl)));

        assertThat(reply.status()).as("%s", reply).isEqualTo(status);
    }

    @Test
    void turningToAnotherProviderClosesTheFirstAndASecondPaymentGoesBack() {
        Sale sale = saleOf(1);
        Checkout unscanned = started(sale, "alipay");
        String closed = start(unscanned.buyer(), unscanned.orderId(), "stripe")
                .expect(201)
                .text("attemptId");
        standIns.pay(start(unscanned.buyer(), unscanned.orderId(), "wechat")
                        .expect(201)
                        .text("attemptId"))
                .expect(200);
        sale.awaitStatus(unscanned.orderId(), "PAID");

        standIns.pay(unscanned.attemptId()).expect(200);

        awaitMoney(sale, 2 * PRICE, PRICE, 0);
        eventually().until(() -> standIns.trade(closed).status() == Trade.Status.CLOSED);
        assertThat(sale.statusOf(unscanned.orderId())).isEqualTo("PAID");
    }

    @Test
    void aWinnerWhoWaitsForABusyProviderKeepsTheUnitAndOthersPayMeanwhile() {
        Sale sale = open(NewSale.withStock(3).expiringAfter(Duration.ofSeconds(4)));
        standIns.setFaults("stripe", sale.id(), Fault.RATE_LIMITED);
        Buyer waiting = newBuyer();
        String orderId = sale.order(waiting);
        assertProblem(waiting.send(ProviderStandIns.start(orderId, "stripe")), 503, "UNAVAILABLE");
        String idle = sale.order(newBuyer());

        paid(sale, "wechat");
        sale.awaitStatus(idle, "EXPIRED");
        standIns.setFaults("stripe", sale.id());

        standIns.pay(start(waiting, orderId, "stripe").expect(201).text("attemptId"))
                .expect(200);
        sale.awaitStatus(orderId, "PAID");
    }

    @Test
    void aProviderThatStaysDownHoldsAUnitOnlyForAWhileAndItsLateMoneyGoesBack() {
        Sale sale = open(NewSale.withStock(1).expiringAfter(Duration.ofSeconds(3)));
        Checkout checkout = started(sale, "wechat");
        standIns.setFaults("wechat", sale.id(), Fault.DOWN, Fault.NO_NOTICES);
        standIns.pay(checkout.attemptId()).expect(200);

        sale.awaitStatus(checkout.orderId(), "EXPIRED");

        Reply order = operator.order(checkout.orderId());
        assertThat(Duration.between(Instant.parse(order.text("expiresAt")), Instant.parse(order.text("expiredAt"))))
                .isGreaterThanOrEqualTo(CLOSE_WAIT);
        standIns.setFaults("wechat", sale.id(), Fault.NO_NOTICES);
        awaitMoney(sale, PRICE, PRICE, 0);
    }

    @Test
    void aCrowdOfWinnersAllGetTheirPaymentFromARateLimitedProvider() {
        Sale sale = saleOf(80);
        List<Buyer> buyers = newBuyers(80);
        List<String> orderIds = sale.orders(buyers);

        List<String> attemptIds = onThreads(
                80,
                IntStream.range(0, 80).boxed().toList(),
                i -> start(buyers.get(i), orderIds.get(i), "stripe").expect(201).text("attemptId"));

        assertThat(standIns.trades("stripe", sale.id()))
                .extracting(Trade::id)
                .containsExactlyInAnyOrderElementsOf(attemptIds);
    }

    @Test
    void theShadowLaneStartsAPaymentWithoutCallingAnyProvider() {
        Sale sale = Sale.open(client.shadow(), NewSale.withStock(1));
        Buyer buyer = sale.newBuyer();
        String orderId = sale.order(buyer);

        assertThat(start(buyer, orderId, "stripe").expect(201).text("redirectUrl"))
                .startsWith("https://pressure-test.invalid/");

        assertThat(standIns.trades("stripe", sale.id())).isEmpty();
        assertThat(client.shadow().payments().report(Payment.of(orderId, PRICE)).text("outcome"))
                .isEqualTo("PAID");
    }

    private static Reply setAddress(Buyer buyer, String orderId) {
        return buyer.send(Request.patch("/orders/" + orderId).json(Map.of("delivery", ADDRESS)));
    }

    private Reply edit(String orderId, Map<String, ?> patch) {
        return operator.send(Request.patch("/admin/orders/" + orderId).json(patch));
    }
}
