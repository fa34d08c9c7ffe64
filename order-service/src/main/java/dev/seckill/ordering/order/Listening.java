package dev.seckill.ordering.order;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.time.Duration;
import java.time.Instant;

/**
 * How long this instance has been in unbroken touch with a database. Payment notices that an outage turned away come
 * again after it, so an order gets its whole grace time anew before it may expire.
 */
final class Listening {
    private static final Duration OUTAGE = Duration.ofSeconds(3);

    private Instant since = Instant.EPOCH;
    private Instant last = Instant.EPOCH;

    @CanIgnoreReturnValue
    Duration heardAt(Instant now) {
        if (last.plus(OUTAGE).isBefore(now)) {
            since = now;
        }
        last = now;
        return Duration.between(since, now);
    }
}
