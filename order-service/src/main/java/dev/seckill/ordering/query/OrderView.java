package dev.seckill.ordering.query;

import dev.seckill.common.id.OrderId;
import dev.seckill.ordering.order.Order;
import dev.seckill.ordering.order.OrderStatus;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** An order as clients see it. */
record OrderView(
        String orderId,
        String saleId,
        String buyerId,
        int quantity,
        long amount,
        String currency,
        OrderStatus status,
        @Nullable Long position,
        @Nullable String reference,
        @Nullable String cancelReason,
        @Nullable String paymentMethod,
        @Nullable Instant expiresAt,
        Instant claimedAt,
        @Nullable Instant createdAt,
        @Nullable Instant paidAt,
        @Nullable Instant cancelledAt,
        @Nullable Instant expiredAt) {

    static OrderView of(Order order) {
        return new OrderView(
                order.id(),
                order.saleId(),
                order.buyerId(),
                order.quantity(),
                order.amount(),
                order.currency(),
                order.status(),
                order.position(),
                order.reference(),
                order.cancelReason(),
                order.paymentMethod(),
                order.expiresAt(),
                new OrderId(order.id()).claimedAt(),
                order.createdAt(),
                order.paidAt(),
                order.status() == OrderStatus.CANCELLED ? order.freedAt() : null,
                order.status() == OrderStatus.EXPIRED ? order.freedAt() : null);
    }
}
