package dev.seckill.ordering.order;

import com.baomidou.mybatisplus.annotation.TableName;
import dev.seckill.common.id.Claimant;
import dev.seckill.ordering.sale.SaleRow;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * An order's row.
 *
 * @param amount the total to pay, with shipping and the shop's adjustments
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
        @Nullable Instant refundedAt,
        OrderDetails details) {

    public static Order queued(
            String id, SaleRow sale, Claimant claimant, int quantity, long price, @Nullable String reference) {
        return new Order(
                id,
                sale.id(),
                claimant.buyerId(),
                claimant.key(),
                quantity,
                price * quantity + sale.shippingFee(),
                sale.currency(),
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
                null,
                OrderDetails.ofNewOrder(sale.shippingFee()));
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
                null,
                details);
    }

    public boolean holdsUnits() {
        return status != OrderStatus.REJECTED && freedAt == null;
    }

    public Order with(long total, OrderDetails changed) {
        return new Order(
                id,
                saleId,
                buyerId,
                claimKey,
                quantity,
                total,
                currency,
                status,
                position,
                reference,
                cancelReason,
                paymentMethod,
                createdAt,
                expiresAt,
                paidAt,
                freedAt,
                code,
                redeemedAt,
                refundId,
                refundingAt,
                refundedAt,
                changed);
    }

    /** Returns the price of the units alone. */
    public long subtotal() {
        return amount
                - details.shippingFee()
                - details.adjustments().stream()
                        .mapToLong(PriceAdjustment::amount)
                        .sum();
    }
}
