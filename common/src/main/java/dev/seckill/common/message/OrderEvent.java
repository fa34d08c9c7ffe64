package dev.seckill.common.message;

import static com.google.common.base.Preconditions.checkArgument;

import dev.seckill.common.id.OrderId;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * An order has changed. Delivered at least once.
 *
 * @param eventId the same in every delivery of one event
 * @param type {@code order.} and the new status in lower case
 * @param unitsFreed whether the order's units go back on sale
 */
public record OrderEvent(
        int version,
        String eventId,
        String type,
        Instant at,
        String orderId,
        String saleId,
        String buyerId,
        int quantity,
        long amount,
        String currency,
        @Nullable String reference,
        boolean unitsFreed) {
    public static final int VERSION = 1;

    public OrderEvent {
        checkArgument(version == VERSION, "unknown version %s", version);
        checkArgument(new OrderId(orderId).saleId().equals(saleId), "the order id is of another sale");
        checkArgument(!buyerId.isEmpty(), "no buyer id");
    }
}
