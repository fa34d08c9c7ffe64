package dev.seckill.selling.blacklist;

import dev.seckill.common.redis.Ban;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A row of the blacklist. One that is lifted stays, so that the copies learn of the lifting. */
record BlacklistEntry(
        long id,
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
