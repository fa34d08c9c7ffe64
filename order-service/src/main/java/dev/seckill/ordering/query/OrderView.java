package dev.seckill.ordering.query;

import dev.seckill.common.caller.Caller;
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
        @Nullable String redemptionCode,
        @Nullable String refundId,
        @Nullable Instant expiresAt,
        Instant claimedAt,
        @Nullable Instant createdAt,
        @Nullable Instant paidAt,
        @Nullable Instant redeemedAt,
        @Nullable Instant refundingAt,
        @Nullable Instant refundedAt,
        @Nullable Instant restockedAt,
        @Nullable Instant cancelledAt,
        @Nullable Instant expiredAt) {

    /** A voucher's code is as good as money, so an operator who may only read does not get it. */
    static OrderView of(Order order, Caller caller) {
        boolean seesCode = caller.kind() == Caller.Kind.BUYER || caller.scopes().contains(Caller.ADMIN_SCOPE);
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
                seesCode ? order.code() : null,
                order.refundId(),
                order.expiresAt(),
                new OrderId(order.id()).claimedAt(),
                order.createdAt(),
                order.paidAt(),
                order.redeemedAt(),
                order.refundingAt(),
                order.refundedAt(),
                order.refundingAt() != null ? order.freedAt() : null,
                order.status() == OrderStatus.CANCELLED ? order.freedAt() : null,
                order.status() == OrderStatus.EXPIRED ? order.freedAt() : null);
    }
}
