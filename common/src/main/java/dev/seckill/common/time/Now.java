package dev.seckill.common.time;

import java.time.Instant;

/** The time, cut to the milliseconds that MySQL keeps, so that what is answered equals what is read back. */
public final class Now {
    private Now() {}

    public static Instant instant() {
        return Instant.ofEpochMilli(System.currentTimeMillis());
    }
}
