package dev.seckill.selling.blacklist;

import dev.seckill.common.address.Addresses;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.redis.Ban;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A ban that an operator asks for, checked. */
record NewBan(Ban ban, @Nullable String reason, @Nullable Instant expiresAt) {
    static final int VALUE_MAX = 128;
    static final int REASON_MAX = 255;

    static NewBan of(Ban.Type type, String value, @Nullable String reason, @Nullable Instant expiresAt) {
        String spelling = switch (type) {
            case BUYER -> value;
            case IP ->
                Addresses.parseRange(value)
                        .orElseThrow(() -> Problem.invalid("value", "must be a whole IP address or a CIDR range")
                                .raise())
                        .toCanonicalString();
        };
        return new NewBan(new Ban(type, spelling), reason, expiresAt);
    }

    long endMillis() {
        return expiresAt == null ? Ban.FOR_EVER : expiresAt.toEpochMilli();
    }
}
