package dev.seckill.gateway.support;

import com.google.common.base.Ticker;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;

/** A clock and a ticker that move only when a test moves them. */
public final class ControlledClock extends Clock {
    public static final Instant START = Instant.parse("2030-06-18T12:00:00Z");

    private volatile Instant now = START;

    public void advance(Duration time) {
        now = now.plus(time);
    }

    public Ticker ticker() {
        return new Ticker() {
            @Override
            public long read() {
                return Duration.between(START, now).toNanos();
            }
        };
    }

    @Override
    public Instant instant() {
        return now;
    }

    @Override
    public ZoneId getZone() {
        return ZoneOffset.UTC;
    }

    @Override
    public Clock withZone(ZoneId zone) {
        throw new UnsupportedOperationException();
    }
}
