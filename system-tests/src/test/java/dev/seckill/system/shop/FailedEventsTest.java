package dev.seckill.system.shop;

import static dev.seckill.system.support.Checks.assertProblem;
import static dev.seckill.system.support.Checks.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.seckill.loadtest.client.Buyer;
import dev.seckill.loadtest.client.NewSale;
import dev.seckill.loadtest.client.Payment;
import dev.seckill.loadtest.client.Reply;
import dev.seckill.loadtest.client.Request;
import dev.seckill.system.support.AbstractSingleInstanceTest;
import dev.seckill.system.support.FailedEvents;
import dev.seckill.system.support.FakeEventReceiver;
import dev.seckill.system.support.Metrics;
import dev.seckill.system.support.OpenApiContract;
import dev.seckill.system.support.Sale;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class FailedEventsTest extends AbstractSingleInstanceTest {
    private FailedEvents failedEvents;
    private Sale sale;

    @BeforeEach
    void openASaleWithNoEventFailing() {
        failedEvents = new FailedEvents(operator);
        failedEvents.drain();
        sale = open(NewSale.ofVouchers(5));
    }

    @AfterEach
    void takeEverythingAgain() {
        SHADOW_EVENT_RECEIVER.takeEverything();
        EVENT_RECEIVER.takeEverything();
    }

    @Test
    void aRefusedEventHoldsBackOnlyLaterEventsOfItsOrderWhichFollowOnceItIsTaken() {
        String orderId = paidAndRedeemedOrderWhosePaymentEventIsRefused();
        List<JsonNode> listed = failedEvents.awaitOf(orderId, 2);

        String other = sale.paidOrder(newBuyer()).orderId();

        assertThat(eventually().until(() -> EVENT_RECEIVER.eventsOf(sale.id()), taken -> !taken.isEmpty()))
                .extracting(event -> event.path("orderId").asString())
                .containsExactly(other);
        assertThat(EVENT_RECEIVER.deliveriesOf(orderId))
                .extracting(delivery -> delivery.text("type"))
                .containsOnly("order.paid");
        assertThat(listed)
                .extracting(event -> event.path("type").asString(), event -> event.hasNonNull("lastError"))
                .containsExactly(tuple("order.redeemed", false), tuple("order.paid", true));

        EVENT_RECEIVER.takeEverything();

        failedEvents.awaitOf(orderId, 0);
        assertThat(typesTakenOf(orderId)).containsExactly("order.paid", "order.redeemed");
    }

    @Test
    void theOperatorSeesFailedEventsInTheListTheHealthAndTheMetrics() {
        String orderId = paidAndRedeemedOrderWhosePaymentEventIsRefused();
        failedEvents.awaitOf(orderId, 2);
        EVENT_RECEIVER.refuse(delivery -> delivery.text("type").equals("sale.closed")
                && delivery.text("saleId").equals(sale.id()));
        operator.end(sale.id()).expect(200);

        List<JsonNode> listed = eventually().until(failedEvents::all, all -> all.size() == 3);

        assertThat(listed)
                .extracting(
                        event -> event.path("type").asString(),
                        event -> event.path("saleId").asString(),
                        event -> event.hasNonNull("orderId"))
                .containsExactly(
                        tuple("sale.closed", sale.id(), false),
                        tuple("order.redeemed", sale.id(), true),
                        tuple("order.paid", sale.id(), true));
        JsonNode paid = listed.getLast();
        assertThat(paid.path("eventId").asString())
                .isEqualTo(EVENT_RECEIVER.deliveriesOf(orderId).getFirst().text("eventId"));
        assertThat(paid.path("attempts").asInt()).isPositive();
        assertThat(paid.path("lastError").asString()).contains("500");
        OpenApiContract contract = OpenApiContract.servedBy(client);
        listed.forEach(
                event -> contract.assertFits(contract.document().requiredAt("/components/schemas/FailedEvent"), event));

        Reply first = operator.send(Request.get(FailedEvents.ROUTE + "?limit=2"));
        Reply rest = operator.send(Request.get(FailedEvents.ROUTE + "?limit=2&cursor=" + first.text("next")));
        assertThat(first.json().findValuesAsString("id")).containsExactly(idOf(listed.get(0)), idOf(listed.get(1)));
        assertThat(rest.json().findValuesAsString("id")).containsExactly(idOf(paid));

        var metrics = new Metrics(stack, client);
        eventually().untilAsserted(() -> {
            JsonNode backlog = operator.health().json().path("backlog");
            assertThat(backlog.path("failedEvents").asLong(0)).isEqualTo(3);
            assertThat(backlog.path("webhooks").asLong(0)).isEqualTo(3);
            assertThat(metrics.sum("seckill-1", "seckill_backlog_messages{lane=\"real\",queue=\"failedEvents\"}"))
                    .isEqualTo(3);
        });
        assertThat(new FailedEvents(client.shadow().operator()).all()).isEmpty();
    }

    @Test
    void thePauseBetweenTriesDoublesFromHalfASecondAndAnOperatorCanCutItShort() {
        String orderId = sale.order(newBuyer());
        EVENT_RECEIVER.refuseEventsOf(orderId);
        payments.report(Payment.of(orderId, NewSale.PRICE)).expect(200);

        JsonNode failed = eventually()
                .until(
                        () -> failedEvents.awaitOf(orderId, 1).getFirst(),
                        event -> event.path("attempts").asInt() >= 5);

        List<Instant> tries = EVENT_RECEIVER.deliveriesOf(orderId).stream()
                .map(FakeEventReceiver.Delivery::at)
                .toList();
        for (int pause = 0; pause < 4; pause++) {
            assertThat(Duration.between(tries.get(pause), tries.get(pause + 1)))
                    .isGreaterThan(Duration.ofMillis(450L << pause));
        }
        Instant due = Instant.parse(failed.path("retryAt").asString());

        EVENT_RECEIVER.takeEverything();
        assertThat(failedEvents.retry().expect(200).number("retried")).isEqualTo(1);

        failedEvents.awaitOf(orderId, 0);
        FakeEventReceiver.Delivery last = EVENT_RECEIVER.deliveriesOf(orderId).getLast();
        assertThat(last.taken()).isTrue();
        assertThat(last.at()).isBefore(due);
        assertThat(failedEvents.retry().expect(200).number("retried")).isZero();
    }

    @Test
    void aDiscardedEventIsGoneAndTheNextOfItsOrderGoesOn() {
        String orderId = paidAndRedeemedOrderWhosePaymentEventIsRefused();
        String id = idOf(failedEvents.awaitOf(orderId, 2).getLast());
        assertProblem(new FailedEvents(client.shadow().operator()).discard(id), 404, "NOT_FOUND");

        failedEvents.discard(id).expect(204);

        failedEvents.awaitOf(orderId, 0);
        assertThat(typesTakenOf(orderId)).containsExactly("order.redeemed");
        assertProblem(failedEvents.discard(id), 404, "NOT_FOUND");
        assertProblem(failedEvents.discard("none"), 404, "NOT_FOUND");
    }

    @Test
    void aRefusedShadowEventIsListedAndRetriedOnlyInTheShadowLane() {
        operator.send(Request.post(sale.route("/rehearsal"))).expect(201);
        Sale rehearsal = sale.through(client.shadow());
        Buyer tester = rehearsal.newBuyer();
        String orderId = rehearsal.order(tester);
        var shadowEvents = new FailedEvents(client.shadow().operator());
        SHADOW_EVENT_RECEIVER.refuseEventsOf(orderId);

        tester.cancel(orderId).expect(200);

        assertThat(shadowEvents.awaitOf(orderId, 1).getFirst().path("type").asString())
                .isEqualTo("order.cancelled");
        assertThat(failedEvents.all()).isEmpty();

        SHADOW_EVENT_RECEIVER.takeEverything();
        shadowEvents.awaitOf(orderId, 0);

        assertThat(SHADOW_EVENT_RECEIVER.deliveriesOf(orderId)).anyMatch(FakeEventReceiver.Delivery::taken);
        assertThat(EVENT_RECEIVER.deliveriesOf(orderId)).isEmpty();
    }

    private String paidAndRedeemedOrderWhosePaymentEventIsRefused() {
        Buyer buyer = newBuyer();
        EVENT_RECEIVER.refuse(delivery -> delivery.text("buyerId").equals(buyer.id())
                && delivery.text("type").equals("order.paid"));
        Reply order = sale.paidOrder(buyer);
        operator.send(Request.post("/admin/redemptions").json(Map.of("code", order.text("redemptionCode"))))
                .expect(200);
        return order.orderId();
    }

    private static List<String> typesTakenOf(String orderId) {
        return EVENT_RECEIVER.deliveriesOf(orderId).stream()
                .filter(FakeEventReceiver.Delivery::taken)
                .map(delivery -> delivery.text("type"))
                .toList();
    }

    private static String idOf(JsonNode failedEvent) {
        return failedEvent.path("id").asString();
    }
}
