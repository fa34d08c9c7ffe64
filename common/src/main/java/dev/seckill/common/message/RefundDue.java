package dev.seckill.common.message;

import java.time.Instant;

/** Tells the shop's payment back end to refund a payment. */
public record RefundDue(
        int version,
        String eventId,
        String type,
        Instant at,
        String refundId,
        String orderId,
        String saleId,
        String paymentId,
        long amount,
        String currency,
        String reason)
        implements Event {
    public static final String TYPE = "refund.due";
}
