package dev.seckill.ordering.event.delivery;

import com.baomidou.mybatisplus.annotation.TableName;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * An event that waits to be sent to the shop again.
 *
 * @param subject the id of the order or sale whose events must be delivered in order
 * @param lastError null while the event only waits behind an earlier event of its subject
 */
@TableName("failed_events")
public record FailedEvent(
        String id,
        String eventId,
        String subject,
        String saleId,
        String body,
        int attempts,
        @Nullable String lastError,
        Instant failedAt,
        Instant retryAt) {}
