package dev.seckill.system.shop;

import static dev.seckill.system.support.Checks.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.loadtest.client.NewSale;
import dev.seckill.loadtest.client.Payment;
import dev.seckill.loadtest.client.Request;
import dev.seckill.system.support.AbstractSingleInstanceTest;
import dev.seckill.system.support.DelayedReplies;
import dev.seckill.system.support.Sale;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ParallelEventsTest extends AbstractSingleInstanceTest {
    private static final int CONCURRENCY = 128;

    @Test
    void eventsOfOneSaleAreDeliveredManyAtOnceButNoMoreThanTheConcurrency() {
        int orders = 3 * CONCURRENCY;
        // A free order is paid as it is written, so each claim makes one event.
        Sale sale = open(NewSale.withStock(orders).with("price", 0));

        try (DelayedReplies hold =
                EVENT_RECEIVER.hold(delivery -> delivery.body().contains(sale.id()))) {
            sale.orders(newBuyers(orders));

            eventually().until(() -> hold.mostOpenAtOnce() > CONCURRENCY / 2 && hold.arrived() > CONCURRENCY);

            assertThat(hold.mostOpenAtOnce()).isLessThanOrEqualTo(CONCURRENCY);
        }
        eventually().until(() -> EVENT_RECEIVER.eventsOf(sale.id()).size() == orders);
    }

    @Test
    void anOrdersNextEventIsNotSentUntilItsLastOneIsAnswered() {
        Sale sale = saleOf(2);
        String orderId = sale.order(newBuyer());

        DelayedReplies hold =
                EVENT_RECEIVER.hold(delivery -> delivery.text("orderId").equals(orderId));
        try (hold) {
            payments.report(Payment.of(orderId, NewSale.PRICE)).expect(200);
            String refundId = operator.send(Request.post("/admin/orders/" + orderId + "/refund"))
                    .expect(200)
                    .text("refundId");
            payments.report(Map.of("type", "refund.succeeded", "orderId", orderId, "refundId", refundId))
                    .expect(200);
            // Its event is behind the others in the topic, so the sender has read them all when it arrives.
            String later = sale.paidOrder(newBuyer()).orderId();
            eventually().until(() -> !EVENT_RECEIVER.deliveriesOf(later).isEmpty());
        }

        eventually().until(() -> EVENT_RECEIVER.eventsOf(sale.id()).size() == 5);
        assertThat(hold.mostOpenAtOnce()).isEqualTo(1);
        assertThat(EVENT_RECEIVER.deliveriesOf(orderId))
                .extracting(delivery -> delivery.text("type"))
                .containsExactlyInAnyOrder("order.paid", "refund.due", "order.refunding", "order.refunded")
                .startsWith("order.paid")
                .endsWith("order.refunded");
    }
}
