package dev.seckill.ordering.order;

import dev.seckill.common.message.OrderEvent;
import java.time.Instant;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * An order's row.
 *
 * @param position its place in the sale, from 1
 * @param createdAt when the ledger wrote it, which starts the payment window
 */
public record Order(
        String id,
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
        @Nullable Instant createdAt,
        @Nullable Instant expiresAt,
        @Nullable Instant paidAt,
        @Nullable Instant freedAt) {

    /** The news that this order has come to a status. */
    public OrderEvent became(OrderStatus next, Instant at) {
        String step = next.name().toLowerCase(Locale.ROOT);
        return new OrderEvent(
                OrderEvent.VERSION,
                id + "-" + step,
                "order." + step,
                at,
                id,
                saleId,
                buyerId,
                quantity,
                amount,
                currency,
                reference,
                !next.holdsUnits());
    }
}
