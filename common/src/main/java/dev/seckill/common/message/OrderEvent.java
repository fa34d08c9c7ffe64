package dev.seckill.common.message;

import static com.google.common.base.Preconditions.checkArgument;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.seckill.common.id.Claimant;
import dev.seckill.common.id.OrderId;
import dev.seckill.common.order.Delivery;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An order has changed.
 *
 * @param type {@code order.} and what happened to it
 * @param delivery only in the events after which a shop ships: {@code order.paid} and {@code order.updated}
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
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String variant,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String campaignId,
        String buyerId,
        int quantity,
        long amount,
        String currency,
        @Nullable String reference,
        @Nullable String claimKey,
        @Nullable Instant expiresAt,
        boolean unitsFreed,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Delivery delivery,

        @JsonInclude(JsonInclude.Include.NON_EMPTY) @Nullable
        Map<String, String> metadata,

        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String dispute)
        implements Event {
    public OrderEvent {
        checkArgument(new OrderId(orderId).saleId().equals(saleId), "the order id is of another sale");
        checkArgument(!buyerId.isEmpty(), "no buyer id");
    }

    public Claimant claimant() {
        return Claimant.of(buyerId, claimKey);
    }
}
