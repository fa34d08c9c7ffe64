package dev.seckill.selling.blacklist;

import dev.seckill.common.address.IpAddresses;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.redis.Ban;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A validated ban that an operator has requested. */
record NewBan(Ban ban, @Nullable String reason, @Nullable Instant expiresAt) {
    static final int VALUE_MAX = 128;
    static final int REASON_MAX = 255;

    static NewBan of(Ban.Type type, String value, @Nullable String reason, @Nullable Instant expiresAt) {
        String spelling = switch (type) {
            case BUYER -> value;
            case IP ->
                IpAddresses.parseRange(value)
                        .orElseThrow(() -> Problem.invalid("value", "must be a whole IP address or a CIDR range")
                                .toException())
                        .toCanonicalString();
        };
        return new NewBan(new Ban(type, spelling), reason, expiresAt);
    }

    long endMillis() {
        return expiresAt == null ? Ban.FOR_EVER : expiresAt.toEpochMilli();
    }
}
