package dev.seckill.system.shop;

import static dev.seckill.system.support.Checks.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.standardwebhooks.Webhook;
import dev.seckill.loadtest.client.Buyer;
import dev.seckill.loadtest.client.NewSale;
import dev.seckill.loadtest.client.Reply;
import dev.seckill.loadtest.client.Request;
import dev.seckill.system.support.AbstractSingleInstanceTest;
import dev.seckill.system.support.FakeEventReceiver;
import dev.seckill.system.support.OpenApiContract;
import dev.seckill.system.support.Sale;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class EventsTest extends AbstractSingleInstanceTest {
    @Test
    void eachStepOfAnOrderIsAnEventAndTheSalesLastOneGivesSoldAndUnsold() {
        Sale sale = open(NewSale.ofVouchers(5));
        Reply redeemed = sale.paidOrder(newBuyer());
        operator.send(Request.post("/admin/redemptions").json(Map.of("code", redeemed.text("redemptionCode"))))
                .expect(200);
        String refunded = sale.paidOrder(newBuyer()).orderId();
        String refundId = operator.send(Request.post("/admin/orders/" + refunded + "/refund"))
                .text("refundId");
        payments.report(Map.of("type", "refund.succeeded", "orderId", refunded, "refundId", refundId))
                .expect(200);
        Buyer canceller = newBuyer();
        String cancelled = sale.order(canceller);
        canceller.cancel(cancelled).expect(200);
        sale.edit(Map.of("paymentWindowSeconds", 4, "paymentGraceSeconds", 0)).expect(200);
        String expired = sale.order(newBuyer());
        operator.end(sale.id()).expect(200);

        List<JsonNode> events = eventually().until(() -> EVENT_RECEIVER.eventsOf(sale.id()), all -> all.size() == 10);

        assertThat(events)
                .extracting(event -> event.path("type").asString() + " "
                        + event.path("orderId").asString(""))
                .containsExactlyInAnyOrder(
                        "order.paid " + redeemed.orderId(),
                        "order.redeemed " + redeemed.orderId(),
                        "order.paid " + refunded,
                        "refund.due " + refunded,
                        "order.refunding " + refunded,
                        "order.restocked " + refunded,
                        "order.refunded " + refunded,
                        "order.cancelled " + cancelled,
                        "order.expired " + expired,
                        "sale.closed ");
        assertThat(events)
                .filteredOn(event -> event.has("sold"))
                .extracting(
                        closed -> closed.path("sold").asInt(),
                        closed -> closed.path("unsold").asInt())
                .containsExactly(tuple(1, 4));
        assertThat(events).extracting(event -> event.path("eventId").asString()).doesNotHaveDuplicates();
        assertThat(events.toString()).doesNotContain(redeemed.text("redemptionCode"));
        OpenApiContract contract = OpenApiContract.servedBy(client);
        events.forEach(contract::assertEventIsAsDocumented);
    }

    @Test
    void aBrokenReceiverHoldsUpNoSaleAndGetsEveryEventLaterSigned() throws Exception {
        Sale sale = saleOf(2);
        Buyer canceller = newBuyer();
        EVENT_RECEIVER.setBroken(true);
        try {
            sale.paidOrder(newBuyer());
            canceller.cancel(sale.order(canceller)).expect(200);
            sale.awaitBooks(1, 0, 1);
            eventually().until(() -> EVENT_RECEIVER.deliveries().stream().anyMatch(delivery -> !delivery.taken()));
            eventually()
                    .until(() ->
                            operator.health().json().at("/backlog/webhooks").asLong(0) >= 2);
        } finally {
            EVENT_RECEIVER.setBroken(false);
        }

        eventually().until(() -> EVENT_RECEIVER.eventsOf(sale.id()).size() == 2);

        var key = new Webhook(stack.secrets().events());
        // Only this sale's, since a signature is good for five minutes.
        List<FakeEventReceiver.Delivery> deliveries = EVENT_RECEIVER.deliveries().stream()
                .filter(delivery -> delivery.text("saleId").equals(sale.id()))
                .toList();
        assertThat(deliveries).hasSizeGreaterThanOrEqualTo(2);
        for (FakeEventReceiver.Delivery delivery : deliveries) {
            key.verify(delivery.body(), delivery.headers());
            assertThat(delivery.headers().get("webhook-id")).containsExactly(delivery.text("eventId"));
        }
    }

    @Test
    void aRehearsalsEventsDoNotReachTheWarehouse() {
        Sale real = saleOf(1);
        operator.send(Request.post(real.route("/rehearsal"))).expect(201);
        Sale twin = real.through(client.shadow());
        Buyer tester = twin.newBuyer();
        tester.cancel(twin.order(tester)).expect(200);
        // The unit is back, so the shadow event has been through Kafka.
        twin.awaitBooks(1, 0, 0);

        String orderId = real.paidOrder(newBuyer()).orderId();

        assertThat(eventually().until(() -> EVENT_RECEIVER.eventsOf(real.id()), events -> !events.isEmpty()))
                .extracting(event -> event.path("orderId").asString())
                .containsExactly(orderId);
    }
}
