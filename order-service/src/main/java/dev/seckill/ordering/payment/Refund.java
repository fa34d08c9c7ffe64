package dev.seckill.ordering.payment;

import com.baomidou.mybatisplus.annotation.TableId;
import com.baomidou.mybatisplus.annotation.TableName;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Money that the shop owes back, or has given back. */
@TableName("refunds")
public record Refund(
        @TableId("id") String refundId,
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
        /** The refund failed, and the money is still owed. A later success settles it. */
        FAILED
    }
}
