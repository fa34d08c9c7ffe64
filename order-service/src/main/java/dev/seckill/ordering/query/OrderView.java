package dev.seckill.ordering.query;

import dev.seckill.common.id.OrderId;
import dev.seckill.common.order.Delivery;
import dev.seckill.common.sale.Offer;
import dev.seckill.ordering.order.Order;
import dev.seckill.ordering.order.OrderDetails;
import dev.seckill.ordering.order.OrderStatus;
import dev.seckill.ordering.order.PriceAdjustment;
import dev.seckill.ordering.payment.Refund;
import dev.seckill.ordering.payment.provider.Dispute;
import dev.seckill.ordering.sale.SaleRow;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An order as clients see it. It repeats some of its sale's terms, so that it reads whole when the sale is unpublished.
 *
 * @param refundedAmount the total of {@code refunds}, including those that have not succeeded yet
 * @param returnedPayments the payments that the order could not take, such as a late or a second one
 */
public record OrderView(
        String orderId,
        String saleId,
        String buyerId,
        String productId,
        @Nullable String title,
        @Nullable String variant,
        @Nullable String campaignId,
        Offer.Kind kind,
        @Nullable Instant validUntil,
        boolean buyerRefunds,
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
        @Nullable Instant expiredAt,
        List<ReturnedPayment> returnedPayments,
        long subtotal,
        long shippingFee,
        List<PriceAdjustment> adjustments,
        boolean needsDelivery,
        @Nullable Delivery delivery,
        Map<String, String> metadata,
        long refundedAmount,
        int refundedQuantity,
        List<OwnRefund> refunds,
        @Nullable Dispute dispute) {

    record OwnRefund(String refundId, long amount, @Nullable Integer quantity, Refund.Status status) {}

    record ReturnedPayment(String refundId, long amount, String currency, Refund.Status status) {}

    public static OrderView of(Order order, SaleRow sale, List<Refund> refunds, boolean seesCode) {
        OrderDetails details = order.details();
        List<Refund> own = refunds.stream().filter(Refund::ofPurchase).toList();
        return new OrderView(
                order.id(),
                order.saleId(),
                order.buyerId(),
                sale.productId(),
                sale.title(),
                sale.variant(),
                sale.campaignId(),
                sale.voucher() ? Offer.Kind.VOUCHER : Offer.Kind.GOODS,
                sale.validUntil(),
                sale.buyerRefunds(),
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
                order.status() == OrderStatus.EXPIRED ? order.freedAt() : null,
                refunds.stream()
                        .filter(refund -> !refund.ofPurchase())
                        .map(refund -> new ReturnedPayment(
                                refund.refundId(), refund.amount(), refund.currency(), refund.status()))
                        .toList(),
                order.subtotal(),
                details.shippingFee(),
                details.adjustments(),
                sale.needsDelivery(),
                details.delivery(),
                details.metadata(),
                Refund.total(refunds, Refund::ofPurchase),
                Refund.units(own),
                own.stream()
                        .map(refund ->
                                new OwnRefund(refund.refundId(), refund.amount(), refund.quantity(), refund.status()))
                        .toList(),
                details.dispute());
    }
}
