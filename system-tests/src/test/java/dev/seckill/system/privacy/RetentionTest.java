package dev.seckill.system.privacy;

import static dev.seckill.system.support.Checks.assertProblem;
import static dev.seckill.system.support.Checks.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.loadtest.client.Buyer;
import dev.seckill.loadtest.client.Campaign;
import dev.seckill.loadtest.client.Lane;
import dev.seckill.loadtest.client.NewSale;
import dev.seckill.loadtest.client.Payment;
import dev.seckill.loadtest.client.Reply;
import dev.seckill.loadtest.client.Request;
import dev.seckill.loadtest.store.Databases;
import dev.seckill.system.support.AbstractRetentionStackTest;
import dev.seckill.system.support.Sale;
import dev.seckill.system.support.Traffic;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RetentionTest extends AbstractRetentionStackTest {

    @Test
    void personalDataGoesFirstAndThenTheOrdersWhileTheBooksStay() {
        Sale sale = open(NewSale.withStock(300).with("waitlist", true));
        List<String> orderIds = sale.orders(IntStream.range(0, 300)
                .mapToObj(number -> client.buyer("retained-" + number))
                .toList());
        sale.enter(client.buyer("retained-waiter"), 1).expect(202);
        Traffic.onThreads(
                16,
                orderIds,
                orderId -> payments.report(Payment.of(orderId, NewSale.PRICE)).expect(200));
        refund(orderIds.getFirst(), true);
        operator.end(sale.id()).expect(200);

        eventually().untilAsserted(() -> assertThat(placesWith("retained-")).isEmpty());
        assertThat(sale.orderIds()).hasSize(300);
        String books = sale.books().body();
        closeLongAgo(sale);

        eventually()
                .untilAsserted(() ->
                        assertThat(placesWith(orderIds.toArray(String[]::new))).isEmpty());
        assertProblem(operator.order(orderIds.getLast()), 404, "ORDER_NOT_FOUND");
        assertThat(sale.books().body()).isEqualTo(books);
        assertThat(sale.books().number("received")).isEqualTo(300 * NewSale.PRICE);
        assertThat(sale.books().number("refunded")).isEqualTo(NewSale.PRICE);
    }

    @Test
    void anOrderWithOpenBusinessStaysUntilItIsSettled() {
        Sale sale = open(NewSale.ofVouchers(3));
        Reply unused = sale.paidOrder(client.buyer("unused-voucher"));
        Reply used = sale.paidOrder(newBuyer());
        String owed = sale.paidOrder(client.buyer("owed-money")).orderId();
        redeem(used);
        refund(owed, false);
        operator.end(sale.id()).expect(200);
        closeLongAgo(sale);

        eventually().until(() -> operator.order(used.orderId()).status() == 404);
        assertThat(operator.order(owed).text("buyerId")).isEqualTo("owed-money");
        assertThat(sale.books().number("owed")).isEqualTo(NewSale.PRICE);
        redeem(unused);

        eventually().until(() -> {
            inLedgerOf(sale, "UPDATE ledger_sales SET retention_after = NULL WHERE id = ?");
            return sale.orderIds().equals(List.of(owed));
        });
        assertThat(sale.books().number("received")).isEqualTo(3 * NewSale.PRICE);
    }

    @Test
    void aCampaignsClosedWaveWaitsForItsLastOne() {
        Campaign campaign = Campaign.create(operator, Map.of("maxUnitsPerBuyer", 1));
        Sale early = new Sale(client, campaign.open(NewSale.withStock(1), "shoe", "41"));
        Sale late = new Sale(client, campaign.open(NewSale.withStock(1), "shoe", "42"));
        Sale plain = saleOf(1);
        Buyer buyer = client.buyer("limited-buyer");
        early.paidOrder(buyer);
        plain.paidOrder(client.buyer("plain-buyer"));
        operator.end(early.id()).expect(200);
        eventually().until(() -> EVENT_RECEIVER.eventsOf(early.id()).size() == 2);
        operator.end(plain.id()).expect(200);

        eventually().until(() -> placesWith("plain-buyer").isEmpty());
        assertThat(buyer.orders().json().path("items")).hasSize(1);
        assertProblem(late.claim(buyer), 409, "LIMIT_REACHED");
        operator.end(late.id()).expect(200);

        eventually().untilAsserted(() -> assertThat(placesWith("limited-buyer")).isEmpty());
    }

    private void closeLongAgo(Sale sale) {
        eventually()
                .until(() -> inLedgerOf(
                                sale,
                                "UPDATE ledger_sales SET closed_at = closed_at - INTERVAL %d DAY WHERE id = ? AND closed_at IS NOT NULL"
                                        .formatted(ORDERS_KEPT.toDays()))
                        == 1);
    }

    private int inLedgerOf(Sale sale, String update) {
        var databases = new Databases(stack, Lane.REAL);
        return databases.inShardOf(
                databases.sale(sale.id()),
                mysql -> mysql.sql(update).param(sale.id()).update());
    }

    private void redeem(Reply voucher) {
        operator.send(Request.post("/admin/redemptions").json(Map.of("code", voucher.text("redemptionCode"))))
                .expect(200);
    }

    private void refund(String orderId, boolean succeeds) {
        String refundId = operator.send(Request.post("/admin/orders/" + orderId + "/refund"))
                .expect(200)
                .text("refundId");
        if (succeeds) {
            client.send(payments.signed(
                            "{\"type\":\"refund.succeeded\",\"orderId\":\"%s\",\"refundId\":\"%s\"}"
                                    .formatted(orderId, refundId),
                            Instant.now()))
                    .expect(200);
        }
    }
}
