package dev.seckill.ordering.payment;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Money that the shop owes back, or has given back. */
public record Refund(
        String refundId,
        String orderId,
        String saleId,
        String paymentId,
        long amount,
        String currency,
        String reason,
        Status status,
        Instant createdAt,
        @Nullable Instant settledAt) {

    public enum Status {
        DUE,
        SUCCEEDED,
        /** Still owed. A later success settles it. */
        FAILED
    }
}
