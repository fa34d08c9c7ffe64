package dev.seckill.loadtest.client;

import java.time.Duration;
import java.time.Instant;

/**
 * A request and the reply that its sender got. A text field that does not apply is empty.
 *
 * @param status 0 if no reply came
 * @param answer a problem's code, an order's status or a payment's outcome
 */
public record Call(Intent intent, Instant sentAt, Instant answeredAt, int status, String answer, String orderId) {

    public enum Action {
        CLAIM,
        READ,
        CANCEL,
        PAY,
        PAUSE,
        RESUME,
        END,
        ADJUST
    }

    /** What was asked. The subject is an order's id, a payment's id or an idempotency key. */
    public record Intent(Action action, String saleId, String buyerId, String subject, int quantity) {}

    public boolean is(Action action) {
        return intent.action() == action;
    }

    public String buyerId() {
        return intent.buyerId();
    }

    public boolean accepted() {
        return status == 202;
    }

    /** Returns whether the sender cannot know if the request took effect. */
    public boolean inDoubt() {
        return status == 0 || status >= 500;
    }

    /** Returns whether this is a claim whose reply named an order, new or existing. */
    public boolean namesAnOrder() {
        return is(Action.CLAIM) && !orderId.isEmpty();
    }

    public Duration latency() {
        return Duration.between(sentAt, answeredAt);
    }
}
