package dev.seckill.common.message;

import java.time.Instant;

/** The shop's payment back end is to give a payment back. */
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
