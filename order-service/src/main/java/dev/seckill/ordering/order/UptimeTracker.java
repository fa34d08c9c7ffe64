package dev.seckill.ordering.order;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.time.Duration;
import java.time.Instant;

/**
 * Tracks how long this instance has been able to reach a database without interruption. Payment notices that failed
 * during an outage are resent after it, so an order gets its whole grace period again before it may expire.
 */
final class UptimeTracker {
    private static final Duration OUTAGE = Duration.ofSeconds(3);

    private Instant since = Instant.EPOCH;
    private Instant last = Instant.EPOCH;

    @CanIgnoreReturnValue
    Duration recordContact(Instant now) {
        if (last.plus(OUTAGE).isBefore(now)) {
            since = now;
        }
        last = now;
        return Duration.between(since, now);
    }
}
