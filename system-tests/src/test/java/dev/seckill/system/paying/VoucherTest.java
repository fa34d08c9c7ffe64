package dev.seckill.system.paying;

import static dev.seckill.system.support.Checks.assertProblem;
import static dev.seckill.system.support.Checks.eventually;
import static dev.seckill.system.support.Traffic.atOnce;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.loadtest.client.Books;
import dev.seckill.loadtest.client.Buyer;
import dev.seckill.loadtest.client.NewSale;
import dev.seckill.loadtest.client.Payment;
import dev.seckill.loadtest.client.Reply;
import dev.seckill.loadtest.client.Request;
import dev.seckill.system.support.AbstractSingleInstanceTest;
import dev.seckill.system.support.Sale;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class VoucherTest extends AbstractSingleInstanceTest {
    @Test
    void aPaidVoucherHasACodeThatRedeemsOnce() {
        Sale sale = open(NewSale.ofVouchers(2));
        Buyer buyer = newBuyer();
        assertThat(operator.order(sale.order(newBuyer())).text("redemptionCode"))
                .isEmpty();
        Reply order = sale.paidOrder(buyer);
        String code = order.text("redemptionCode");
        assertThat(code).matches("[0-9A-Z]{16}");
        assertThat(client.send(Request.get("/admin/orders/" + order.orderId())
                                .bearer(stack.tokens().readOnly()))
                        .expect(200)
                        .body())
                .doesNotContain(code);

        String typed = (code.substring(0, 8) + "-" + code.substring(8)).toLowerCase(Locale.ROOT);
        assertThat(redeem(typed, "receipt-1").expect(200).text("status")).isEqualTo("REDEEMED");

        assertThat(redeem(code, "receipt-1").expect(200).orderId()).isEqualTo(order.orderId());
        assertProblem(redeem(code, "receipt-2"), 409, "WRONG_STATE");
        assertProblem(refund(buyer, order), 409, "WRONG_STATE");
        assertProblem(redeem("A".repeat(16), "receipt-3"), 404, "ORDER_NOT_FOUND");
        sale.awaitBooks(0, 1, 1);
    }

    @Test
    void ofTwoTillsAndARefundThatRaceOneWins() {
        Sale sale = open(NewSale.ofVouchers(10));
        int redeemed = 0;
        for (Buyer buyer : newBuyers(10)) {
            Reply order = sale.paidOrder(buyer);
            String code = order.text("redemptionCode");
            List<Supplier<Reply>> racers =
                    List.of(() -> refund(buyer, order), () -> redeem(code, "till-1"), () -> redeem(code, "till-2"));

            List<Reply> replies = atOnce(racers, Supplier::get);

            assertThat(replies).extracting(Reply::status).containsExactlyInAnyOrder(200, 409, 409);
            boolean refunded = replies.getFirst().status() == 200;
            assertThat(sale.statusOf(order.orderId())).isEqualTo(refunded ? "REFUNDING" : "REDEEMED");
            redeemed += refunded ? 0 : 1;
        }
        assertThat(operator.refunds(sale.id())).hasSize(10 - redeemed);
        sale.awaitBooks(10 - redeemed, 0, redeemed);
    }

    @Test
    void aFreeOrdinaryVoucherHasNoLimitNoEndAndNothingToPay() {
        Sale sale =
                open(NewSale.ofVouchers(1).without("stock").without("endsAt").with("price", 0));
        List<Buyer> buyers = newBuyers(5);

        List<Reply> orders = atOnce(buyers, buyer -> buyer.order(sale.order(buyer)));

        assertThat(orders).extracting(order -> order.text("status")).containsOnly("PAID");
        assertThat(orders)
                .extracting(order -> order.text("redemptionCode"))
                .doesNotHaveDuplicates()
                .doesNotContain("");
        assertThat(Stream.of("stock", "remaining", "endsAt")
                        .map(client.sale(sale.id()).json()::required))
                .allMatch(JsonNode::isNull);
        assertThat(refund(buyers.getFirst(), orders.getFirst()).text("status")).isEqualTo("REFUNDED");
        assertThat(operator.refunds(sale.id())).isEmpty();
        sale.awaitBooks(new Books(-1, -1, 0, 0, 4, -1, true));
    }

    @Test
    void aVoucherIsGoodOnlyInItsShopAndUntilItsDate() {
        Sale sale = open(NewSale.ofVouchers(1).with("shopId", "shop-1"));
        Buyer buyer = newBuyer();
        Reply order = sale.paidOrder(buyer);
        String code = order.text("redemptionCode");

        assertProblem(
                operator.send(Request.post("/admin/redemptions").json(Map.of("code", code, "shopId", "shop-2"))),
                403,
                "FORBIDDEN");
        sale.edit(Map.of("validUntil", Instant.now().minusSeconds(1).toString()))
                .expect(200);
        Reply late = redeem(code, "late");

        assertProblem(late, 409, "WRONG_STATE");
        assertThat(late.text("detail")).contains("valid until");
        assertThat(refund(buyer, order).expect(200).text("status")).isEqualTo("REFUNDING");
    }

    private Reply redeem(String code, String key) {
        return client.send(Request.post("/admin/redemptions")
                .bearer(stack.tokens().operator("seckill:redeem"))
                .idempotencyKey(key)
                .json(Map.of("code", code)));
    }

    private static Reply refund(Buyer buyer, Reply order) {
        return buyer.send(Request.post("/orders/" + order.orderId() + "/refund"));
    }

    @Test
    void aRedemptionIsUndoneWithAReasonAndEachRoundHasItsOwnEvents() {
        Sale sale = open(NewSale.ofVouchers(1));
        Reply order = sale.paidOrder(newBuyer());
        Request undo = Request.post("/admin/orders/" + order.orderId() + "/unredeem");
        redeem(order.text("redemptionCode"), "first").expect(200);
        assertProblem(operator.send(undo), 400, "INVALID_REQUEST");

        for (int repeat = 0; repeat < 2; repeat++) {
            Reply undone =
                    operator.send(undo.json(Map.of("reason", "Wrong table"))).expect(200);
            assertThat(Stream.of("status", "redeemedAt").map(undone::text)).containsExactly("PAID", "");
        }

        assertThat(redeem(order.text("redemptionCode"), "second").text("status"))
                .isEqualTo("REDEEMED");
        eventually()
                .untilAsserted(() -> assertThat(EVENT_RECEIVER.eventsOf(sale.id()).stream()
                                .map(event -> event.path("eventId").asString().replace(order.orderId(), ""))
                                .distinct())
                        .containsExactly("-paid", "-redeemed", "-unredeemed", "-redeemed-2"));
        assertThat(operator.list("/admin/audit-log?action=voucher.unredeem&target=" + order.orderId()))
                .hasSize(1);
    }

    @Test
    void anOrderReadsWholeWhenItsSaleIsUnpublishedAndListsASecondPayment() {
        Sale sale = open(NewSale.ofVouchers(1).with("title", "Dinner for two"));
        Buyer buyer = newBuyer();
        String orderId = sale.paidOrder(buyer).orderId();
        String refundId = payments.report(new Payment(orderId, "second", NewSale.PRICE, "CNY"))
                .expect(200)
                .text("refundId");

        operator.send(Request.post(sale.route("/unpublish"))).expect(200);

        Reply order = buyer.order(orderId);
        assertThat(Stream.of("title", "kind", "buyerRefunds").map(order::text))
                .containsExactly("Dinner for two", "VOUCHER", "true");
        assertThat(order.json().path("returnedPayments").findValuesAsString("refundId"))
                .containsExactly(refundId);
        assertThat(refund(buyer, order).json().path("returnedPayments").findValuesAsString("refundId"))
                .containsExactly(refundId);
    }
}
