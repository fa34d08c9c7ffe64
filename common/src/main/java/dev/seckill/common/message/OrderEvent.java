package dev.seckill.common.message;

import static com.google.common.base.Preconditions.checkArgument;

import dev.seckill.common.id.Claimant;
import dev.seckill.common.id.OrderId;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * An order has changed.
 *
 * @param type {@code order.} and what happened to it
 * @param unitsFreed whether the order's units go back on sale
 */
public record OrderEvent(
        int version,
        String eventId,
        String type,
        Instant at,
        String orderId,
        String saleId,
        String productId,
        String buyerId,
        int quantity,
        long amount,
        String currency,
        @Nullable String reference,
        @Nullable String claimKey,
        @Nullable Instant expiresAt,
        boolean unitsFreed)
        implements Event {
    public OrderEvent {
        checkArgument(new OrderId(orderId).saleId().equals(saleId), "the order id is of another sale");
        checkArgument(!buyerId.isEmpty(), "no buyer id");
    }

    public Claimant claimant() {
        return Claimant.of(buyerId, claimKey);
    }
}
