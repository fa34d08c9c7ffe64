package dev.seckill.ordering.order;

import dev.seckill.common.order.Delivery;
import dev.seckill.ordering.payment.provider.Dispute;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What checkout adds to an order. It is stored as JSON, so a component that is added later must be nullable.
 *
 * @param attempts how many payments have been started, so that an order with none costs no look-up when it is paid or freed
 * @param revision how often the order has been edited, which gives each {@code order.updated} its own id
 * @param refundRound 1, plus the number of times that the order's refund has failed after it had succeeded
 */
public record OrderDetails(
        long shippingFee,
        List<PriceAdjustment> adjustments,
        Map<String, String> metadata,
        @Nullable Delivery delivery,
        @Nullable Dispute dispute,
        int attempts,
        int revision,
        int refundRound) {

    public static final OrderDetails NONE = new OrderDetails(0, List.of(), Map.of(), null, null, 0, 0, 1);

    static OrderDetails ofNewOrder(long shippingFee) {
        return shippingFee == 0 ? NONE : new OrderDetails(shippingFee, List.of(), Map.of(), null, null, 0, 0, 1);
    }

    /** Returns these same details if the edit changes nothing. */
    public OrderDetails edited(
            List<PriceAdjustment> newAdjustments, Map<String, String> newMetadata, @Nullable Delivery newDelivery) {
        return adjustments.equals(newAdjustments)
                        && metadata.equals(newMetadata)
                        && Objects.equals(delivery, newDelivery)
                ? this
                : new OrderDetails(
                        shippingFee,
                        newAdjustments,
                        newMetadata,
                        newDelivery,
                        dispute,
                        attempts,
                        revision + 1,
                        refundRound);
    }

    public OrderDetails withoutPersonalData() {
        return new OrderDetails(shippingFee, adjustments, Map.of(), null, dispute, attempts, revision, refundRound);
    }

    public OrderDetails withNextAttempt() {
        return new OrderDetails(
                shippingFee, adjustments, metadata, delivery, dispute, attempts + 1, revision, refundRound);
    }

    OrderDetails withDispute(Dispute state) {
        return new OrderDetails(shippingFee, adjustments, metadata, delivery, state, attempts, revision, refundRound);
    }

    OrderDetails withNextRefundRound() {
        return new OrderDetails(
                shippingFee, adjustments, metadata, delivery, dispute, attempts, revision, refundRound + 1);
    }
}
