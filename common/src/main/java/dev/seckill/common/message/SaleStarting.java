package dev.seckill.common.message;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A published sale is about to start.
 *
 * @param firstStartsAt the start of the earliest access, which is {@code startsAt} in a sale that has none
 */
public record SaleStarting(
        int version,
        String eventId,
        String type,
        Instant at,
        String saleId,
        String productId,
        @Nullable String variant,
        @Nullable String campaignId,
        Instant startsAt,
        Instant firstStartsAt)
        implements Event {

    public static final String TYPE = "sale.starting";
}
