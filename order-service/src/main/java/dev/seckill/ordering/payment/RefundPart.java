package dev.seckill.ordering.payment;

import static java.util.Objects.requireNonNull;

import dev.seckill.common.message.ClaimAccepted;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.request.IdempotencyKey;
import dev.seckill.common.request.JsonBody;
import dev.seckill.ordering.order.Order;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An operator's request to refund a part of an order, by exactly one of amount and units. */
public record RefundPart(@Nullable Long amount, @Nullable Integer quantity, String requestKey) {

    /** Returns null if the body asks for all that is left. */
    public static @Nullable RefundPart read(JsonBody body, @Nullable String idempotencyKey) {
        Long amount = body.whole("amount", 1, WebhookController.AMOUNT_MAX).value();
        Integer quantity = body.count("quantity", 1, ClaimAccepted.QUANTITY_MAX).value();
        if (amount != null && quantity != null) {
            throw Problem.invalid("amount", "cannot be combined with quantity").toException();
        }
        return amount == null && quantity == null
                ? null
                : new RefundPart(amount, quantity, "k:" + new IdempotencyKey(idempotencyKey).required());
    }

    boolean isSameAs(Refund earlier) {
        return Objects.equals(quantity, earlier.quantity()) && (amount == null || amount == earlier.amount());
    }

    /**
     * Returns the money to give back. A unit is worth its share of the price after discounts. Shipping, other charges and what
     * rounding has left go with the last unit.
     *
     * @param step the number of which the provider wants every amount to be a multiple
     */
    long amountOf(Order order, List<Refund> earlier, long step) {
        long left = order.amount() - Refund.total(earlier);
        long asked =
                amount != null ? amount : priceOfUnits(order, order.quantity() - Refund.units(earlier), left, step);
        if (asked > left) {
            throw Problem.wrongState("Only " + left + " of the order's amount is left to refund.");
        }
        if (asked % step != 0) {
            throw Problem.invalid("amount", "must be a multiple of " + step + " at this payment's provider")
                    .toException();
        }
        if (asked == 0 && left > 0) {
            throw Problem.wrongState("These units cost nothing, so there is nothing to refund.");
        }
        return asked;
    }

    private long priceOfUnits(Order order, int unitsLeft, long left, long step) {
        int units = requireNonNull(quantity);
        if (units > unitsLeft) {
            throw Problem.wrongState("Only " + unitsLeft + " of the order's units are left to refund.");
        }
        if (units == unitsLeft) {
            return left;
        }
        if (left == 0) {
            throw Problem.wrongState("The order cost nothing, so it can only be refunded whole.");
        }
        long discounts = order.details().adjustments().stream()
                .mapToLong(adjustment -> Math.min(0, adjustment.amount()))
                .sum();
        return Math.max(0, order.subtotal() + discounts) / order.quantity() * units / step * step;
    }
}
