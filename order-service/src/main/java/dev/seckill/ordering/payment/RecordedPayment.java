package dev.seckill.ordering.payment;

import dev.seckill.common.id.OrderId;
import dev.seckill.common.id.TimedIds;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A payment's row.
 *
 * @param id the id that Seckill assigned, whereas {@code paymentId} is the payment back end's
 */
public record RecordedPayment(
        String id,
        String orderId,
        String paymentId,
        String saleId,
        long amount,
        String currency,
        @Nullable String method,
        PaymentOutcome outcome,
        Instant receivedAt,
        @Nullable String provider,
        @Nullable Instant paidAt,
        @Nullable Long fee) {
    Payment asNotified() {
        return new Payment(new OrderId(orderId), paymentId, amount, currency, method, provider, paidAt, fee);
    }

    static RecordedPayment of(Payment payment, PaymentOutcome outcome, Instant now) {
        return new RecordedPayment(
                TimedIds.PAYMENT.next(now),
                payment.order().value(),
                payment.paymentId(),
                payment.order().saleId(),
                payment.amount(),
                payment.currency(),
                payment.method(),
                outcome,
                now,
                payment.provider(),
                payment.paidAt(),
                payment.fee());
    }
}
