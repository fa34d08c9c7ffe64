package dev.seckill.system.shop;

import static dev.seckill.system.support.Checks.assertProblem;
import static dev.seckill.system.support.Checks.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.loadtest.client.Buyer;
import dev.seckill.loadtest.client.Lane;
import dev.seckill.loadtest.client.NewSale;
import dev.seckill.loadtest.client.Payment;
import dev.seckill.loadtest.client.Request;
import dev.seckill.loadtest.store.Databases;
import dev.seckill.system.support.AbstractSingleInstanceTest;
import dev.seckill.system.support.FakeEventReceiver;
import dev.seckill.system.support.Metrics;
import dev.seckill.system.support.Sale;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The ledger has the last word on events. The fault runs show the same with a Kafka that is really wiped. */
class LostEventsTest extends AbstractSingleInstanceTest {

    @Test
    void anEventThatKafkaLostArrivesThoughNothingFollowsIt() {
        Sale sale = saleOf(1);
        String orderId = sale.order(newBuyer());
        double before = recovered();

        storeEventThatKafkaLost(sale, orderId);

        eventually().untilAsserted(() -> assertThat(typesOf(orderId)).containsExactly("order.won"));
        eventually().until(() -> recovered() == before + 1);
    }

    @Test
    void aLaterEventOfTheOrderDoesNotOvertakeTheLostOne() {
        Sale sale = saleOf(1);
        String orderId = sale.order(newBuyer());

        storeEventThatKafkaLost(sale, orderId);
        payments.report(Payment.of(orderId, NewSale.PRICE)).expect(200);

        assertThat(eventually().until(() -> typesOf(orderId), types -> types.size() >= 2))
                .startsWith("order.won", "order.paid");
    }

    @Test
    void eventsThatKafkaKeptAreConfirmedAndComeOnce() {
        Sale sale = saleOf(20);
        double before = recovered();

        List<String> orderIds = newBuyers(20).stream()
                .map(buyer -> sale.paidOrder(buyer).orderId())
                .toList();

        eventually()
                .until(() ->
                        EVENT_RECEIVER.eventsOf(sale.id()).size() == 20 && rowsOf(sale, "undelivered_batches") == 0);
        assertThat(orderIds).allSatisfy(orderId -> assertThat(typesOf(orderId)).containsExactly("order.paid"));
        assertThat(recovered()).isEqualTo(before);
    }

    @Test
    void anOperatorHasOneSalesEventsSentAgainUnchangedAndInOrder() {
        Sale sale = saleOf(12);
        String ofAnotherSale = saleOf(1).paidOrder(newBuyer()).orderId();
        List<String> orderIds = newBuyers(12).stream()
                .map(buyer -> sale.paidOrder(buyer).orderId())
                .toList();
        operator.send(Request.post("/admin/orders/" + orderIds.getFirst() + "/refund"))
                .expect(200);
        eventually().until(() -> EVENT_RECEIVER.eventsOf(sale.id()).size() == 14);
        List<List<String>> firstTime =
                orderIds.stream().map(LostEventsTest::bodiesOf).toList();

        assertThat(operator.send(Request.post(sale.route("/events/resend")))
                        .expect(202)
                        .number("events"))
                .isEqualTo(14);

        for (int i = 0; i < orderIds.size(); i++) {
            String orderId = orderIds.get(i);
            List<String> once = firstTime.get(i);
            List<String> twice =
                    eventually().until(() -> bodiesOf(orderId), bodies -> bodies.size() == 2 * once.size());
            assertThat(twice.subList(once.size(), twice.size())).isEqualTo(once);
        }
        eventually().until(() -> rowsOf(sale, "event_resends") == 0);
        assertThat(typesOf(ofAnotherSale)).containsExactly("order.paid");
    }

    @Test
    void aRehearsalsEventsAreResentInTheShadowLaneOnly() {
        Sale sale = saleOf(1);
        Request resend = Request.post(sale.route("/events/resend"));
        assertProblem(client.shadow().operator().send(resend), 404, "SALE_NOT_FOUND");
        operator.send(Request.post(sale.route("/rehearsal"))).expect(201);
        Sale rehearsal = sale.through(client.shadow());
        Buyer tester = rehearsal.newBuyer();
        String orderId = rehearsal.order(tester);
        tester.cancel(orderId).expect(200);
        eventually().until(() -> SHADOW_EVENT_RECEIVER.deliveriesOf(orderId).size() == 1);

        assertThat(operator.send(resend).expect(202).number("events")).isZero();
        assertThat(client.shadow().operator().send(resend).expect(202).number("events"))
                .isOne();

        eventually().until(() -> SHADOW_EVENT_RECEIVER.deliveriesOf(orderId).size() == 2);
        assertThat(EVENT_RECEIVER.deliveriesOf(orderId)).isEmpty();
    }

    /** Writes the rows that the outbox leaves behind when it publishes an event, and publishes nothing. */
    private void storeEventThatKafkaLost(Sale sale, String orderId) {
        String event = """
                {"version":1,"eventId":"%1$s-won","type":"order.won","orderId":"%1$s","saleId":"%2$s"}""".formatted(orderId, sale.id());
        var databases = new Databases(stack, Lane.REAL);
        databases.inShardOf(
                databases.sale(sale.id()),
                mysql -> mysql.sql("INSERT INTO event_batches VALUES (1, ?, 1, ?)")
                                .params(sale.id(), event)
                                .update()
                        + mysql.sql("INSERT INTO undelivered_batches VALUES (?, 1)")
                                .param(sale.id())
                                .update());
    }

    private long rowsOf(Sale sale, String table) {
        var databases = new Databases(stack, Lane.REAL);
        return databases.inShardOf(
                databases.sale(sale.id()),
                mysql -> mysql.number("SELECT COUNT(*) FROM %s WHERE sale_id = '%s'".formatted(table, sale.id())));
    }

    private double recovered() {
        return new Metrics(stack, client).sum("order-1", "seckill_events_recovered_total{lane=\"real\"}");
    }

    private static List<String> typesOf(String orderId) {
        return EVENT_RECEIVER.deliveriesOf(orderId).stream()
                .map(delivery -> delivery.text("type"))
                .toList();
    }

    private static List<String> bodiesOf(String orderId) {
        return EVENT_RECEIVER.deliveriesOf(orderId).stream()
                .map(FakeEventReceiver.Delivery::body)
                .toList();
    }
}
