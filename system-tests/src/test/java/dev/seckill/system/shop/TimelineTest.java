package dev.seckill.system.shop;

import static dev.seckill.system.support.Checks.assertProblem;
import static dev.seckill.system.support.Checks.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.loadtest.client.Buyer;
import dev.seckill.loadtest.client.NewSale;
import dev.seckill.loadtest.client.Payment;
import dev.seckill.loadtest.client.ProviderStandIns;
import dev.seckill.loadtest.client.Reply;
import dev.seckill.loadtest.client.Request;
import dev.seckill.system.support.AbstractSingleInstanceTest;
import dev.seckill.system.support.FailedEvents;
import dev.seckill.system.support.Sale;
import dev.seckill.system.support.Traffic;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class TimelineTest extends AbstractSingleInstanceTest {

    @AfterEach
    void takeEverythingAgain() {
        EVENT_RECEIVER.takeEverything();
        new FailedEvents(operator).drain();
    }

    @Test
    void itHasEveryStepOfOneOrderAndNoneOfAnother() {
        Sale sale = saleOf(2);
        Buyer buyer = newBuyer();
        String orderId = sale.order(buyer);
        sale.paidOrder(newBuyer());
        String attemptId = Traffic.answered(() -> buyer.send(ProviderStandIns.start(orderId, "stripe")))
                .expect(201)
                .text("attemptId");
        new ProviderStandIns(stack, client).pay(attemptId).expect(200);
        sale.awaitStatus(orderId, "PAID");
        payments.report(Payment.of(orderId, NewSale.PRICE)).expect(200);

        awaitSteps(
                orderId,
                "CLAIMED",
                "WRITTEN",
                "PAYMENT_ATTEMPT PAID",
                "PAYMENT PAID",
                "EVENT DELIVERED",
                "PAYMENT REFUND_DUE",
                "REFUND DUE",
                "EVENT DELIVERED");
    }

    @Test
    void anEventThatTheShopRefusesIsNeverCalledDelivered() {
        Sale sale = saleOf(1);
        String orderId = sale.order(newBuyer());
        EVENT_RECEIVER.refuseEventsOf(orderId);
        payments.report(Payment.of(orderId, NewSale.PRICE)).expect(200);

        awaitSteps(orderId, "CLAIMED", "WRITTEN", "PAYMENT PAID", "EVENT RETRYING");
        assertThat(timeline(orderId).json().at("/items/3/error").asString()).contains("500");
        var failed = new FailedEvents(operator);
        failed.discard(failed.awaitOf(orderId, 1).getFirst().path("id").asString())
                .expect(204);

        awaitSteps(orderId, "CLAIMED", "WRITTEN", "PAYMENT PAID", "EVENT GIVEN_UP", "OPERATOR_ACTION");
    }

    @Test
    void aPaymentWithNoOrderIsFoundToo() {
        String stray = Sale.unusedIdLike(saleOf(1).order(newBuyer()));
        assertProblem(timeline(stray), 404, "ORDER_NOT_FOUND");

        payments.report(Payment.of(stray, 1)).expect(200);

        awaitSteps(stray, "PAYMENT UNMATCHED");
        assertThat(timeline(stray).json().path("status").isNull()).isTrue();
    }

    private void awaitSteps(String orderId, String... steps) {
        eventually()
                .untilAsserted(() -> assertThat(
                                timeline(orderId).expect(200).json().path("items"))
                        .extracting(step -> (step.path("type").asString() + " "
                                        + step.path("status").asString(""))
                                .strip())
                        .containsExactly(steps));
    }

    private Reply timeline(String orderId) {
        return operator.send(Request.get("/admin/orders/" + orderId + "/timeline"));
    }
}
