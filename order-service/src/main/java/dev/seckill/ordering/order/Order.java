package dev.seckill.ordering.order;

import com.baomidou.mybatisplus.annotation.TableName;
import dev.seckill.common.id.Claimant;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * An order's row.
 *
 * @param position its sequence number in the sale, from 1
 * @param createdAt when the ledger wrote it, which starts the payment window
 * @param freedAt when its units went back on sale. A refund without restocking leaves them sold.
 */
@TableName("orders")
public record Order(
        String id,
        String saleId,
        String buyerId,
        String claimKey,
        int quantity,
        long amount,
        String currency,
        OrderStatus status,
        @Nullable Long position,
        @Nullable String reference,
        @Nullable String cancelReason,
        @Nullable String paymentMethod,
        @Nullable Instant createdAt,
        @Nullable Instant expiresAt,
        @Nullable Instant paidAt,
        @Nullable Instant freedAt,
        @Nullable String code,
        @Nullable Instant redeemedAt,
        @Nullable String refundId,
        @Nullable Instant refundingAt,
        @Nullable Instant refundedAt) {

    public static Order queued(
            String id,
            String saleId,
            Claimant claimant,
            int quantity,
            long price,
            String currency,
            @Nullable String reference) {
        return new Order(
                id,
                saleId,
                claimant.buyerId(),
                claimant.key(),
                quantity,
                price * quantity,
                currency,
                OrderStatus.QUEUED,
                null,
                reference,
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                null);
    }

    /** Returns this queued claim as the order that the ledger first writes. */
    public Order written(
            OrderStatus first, @Nullable Long place, @Nullable String reason, Instant now, int windowSeconds) {
        return new Order(
                id,
                saleId,
                buyerId,
                claimKey,
                quantity,
                amount,
                currency,
                first,
                place,
                reference,
                reason,
                null,
                now,
                first == OrderStatus.PENDING_PAYMENT ? now.plusSeconds(windowSeconds) : null,
                first == OrderStatus.PAID ? now : null,
                null,
                null,
                null,
                null,
                null,
                null);
    }

    public boolean holdsUnits() {
        return status != OrderStatus.REJECTED && freedAt == null;
    }
}
