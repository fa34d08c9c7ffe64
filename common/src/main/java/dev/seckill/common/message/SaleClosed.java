package dev.seckill.common.message;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A sale has ended, and none of its orders awaits payment any more.
 *
 * @param unsold null if the stock was unlimited
 */
public record SaleClosed(
        int version,
        String eventId,
        String type,
        Instant at,
        String saleId,
        String productId,
        int sold,
        @Nullable Integer unsold)
        implements Event {
    public static final String TYPE = "sale.closed";
}
