package dev.seckill.ordering.payment;

import dev.seckill.common.id.OrderId;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Money that a provider, or the shop's payment back end, says it has taken.
 *
 * @param provider the adapter that can refund it, which is null for a payment from the webhook
 * @param paidAt the provider's own time
 */
public record Payment(
        OrderId order,
        String paymentId,
        long amount,
        String currency,
        @Nullable String method,
        @Nullable String provider,
        @Nullable Instant paidAt,
        @Nullable Long fee) {

    public Payment(OrderId order, String paymentId, long amount, String currency, @Nullable String method) {
        this(order, paymentId, amount, currency, method, null, null, null);
    }
}
