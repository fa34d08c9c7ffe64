package dev.seckill.loadtest.audit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.loadtest.store.Ledger;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class EventRulesTest {
    private static final Ledger LEDGER = new Ledger(
            new Ledger.Counters(5, 2, 3, 1),
            Map.of("a", order("a", "PAID"), "b", order("b", "EXPIRED"), "c", order("c", "PENDING_PAYMENT")),
            List.of(
                    new Ledger.Receipt("a", "p1", 500, "PAID", null),
                    new Ledger.Receipt("b", "p2", 500, "REFUND_DUE", 500L)));

    private static final String PAID = event("s1", "order.paid", "a", "");
    private static final String EXPIRED = event("s1", "order.expired", "b", "");
    private static final String REFUND = event("s1", "refund.due", "b", "p2");

    @Test
    void repeatsAndTheEventsOfOtherSalesAreNoFinding() {
        assertThat(check(PAID, EXPIRED, PAID, REFUND, event("s2", "order.paid", "z", "")))
                .isEmpty();
    }

    @Test
    void eachMissingEventIsNamed() {
        assertThat(check(EXPIRED))
                .map(Finding::toString)
                .containsExactlyInAnyOrder(
                        "LOST_EVENT: The shop never got order.paid of order a for 500.",
                        "LOST_EVENT: The shop never got refund.due of order b for 500.");
    }

    @Test
    void anEventForAChangeThatNeverHappenedIsFound() {
        assertThat(check(PAID, EXPIRED, REFUND, event("s1", "order.paid", "c", "")))
                .map(Finding::kind)
                .containsExactly(Finding.Kind.WRONG_REPLY);
    }

    private static List<Finding> check(String... events) {
        return EventRules.check(List.of(events), "s1", LEDGER);
    }

    private static Ledger.Order order(String id, String status) {
        return new Ledger.Order(id, "buyer-" + id, "", 1, 500, status, 1, Instant.EPOCH, null);
    }

    private static String event(String saleId, String type, String orderId, String paymentId) {
        return """
                {"saleId": "%s", "type": "%s", "orderId": "%s", "paymentId": "%s", "amount": 500}""".formatted(saleId, type, orderId, paymentId);
    }
}
