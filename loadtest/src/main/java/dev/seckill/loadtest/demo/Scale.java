package dev.seckill.loadtest.demo;

import java.time.Duration;

/** How large a demo is. */
record Scale(int units, int buyers, int requests, Duration countdown, Duration paymentWindow) {

    static final Scale FULL = new Scale(1_000, 23_000, 200_000, Duration.ofSeconds(8), Duration.ofSeconds(15));

    /** Low enough that the rate layer has work to do before the units are gone. */
    int claimsPerSecond() {
        return units / 5;
    }
}
