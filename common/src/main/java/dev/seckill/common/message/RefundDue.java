package dev.seckill.common.message;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Says that money is owed back.
 *
 * @param provider is set if Seckill makes the refund itself; otherwise the shop's payment back end must
 */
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
        String reason,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Integer quantity,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String provider)
        implements Event {
    public static final String TYPE = "refund.due";
}
