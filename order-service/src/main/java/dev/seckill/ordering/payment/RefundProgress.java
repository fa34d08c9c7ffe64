package dev.seckill.ordering.payment;

import dev.seckill.ordering.payment.provider.RefundRequest;
import dev.seckill.ordering.payment.provider.RefundResult;
import org.jspecify.annotations.Nullable;

/**
 * How far a refund has got at its provider.
 *
 * @param providerStage null until the provider has accepted the present key
 * @param retries how many keys have failed for good
 * @param calls how often the present key has been sent
 */
public record RefundProgress(
        String id,
        String orderId,
        String paymentId,
        long amount,
        long paymentAmount,
        String currency,
        Refund.Status status,
        @Nullable String providerRefundId,
        RefundResult.@Nullable Stage providerStage,
        int retries,
        int calls) {

    public String key() {
        return RefundRequest.keyOf(id, retries);
    }

    public RefundRequest request() {
        return new RefundRequest(key(), paymentId, amount, paymentAmount, currency, providerRefundId, calls > 0);
    }
}
