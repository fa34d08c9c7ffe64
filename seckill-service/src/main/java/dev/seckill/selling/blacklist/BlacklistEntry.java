package dev.seckill.selling.blacklist;

import com.baomidou.mybatisplus.annotation.TableName;
import dev.seckill.common.redis.Ban;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A row of the blacklist. A lifted ban keeps its row, so that the removal reaches the copies in Redis and the gateways.
 */
@TableName("blacklist")
record BlacklistEntry(
        Long id,
        Ban.Type type,
        String value,
        @Nullable String reason,
        @Nullable Instant expiresAt,
        Instant createdAt,
        boolean lifted,
        long revision) {
    Ban ban() {
        return new Ban(type, value);
    }

    long endMillis() {
        return expiresAt == null ? Ban.FOR_EVER : expiresAt.toEpochMilli();
    }
}
