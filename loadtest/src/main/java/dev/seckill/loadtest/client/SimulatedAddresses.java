package dev.seckill.loadtest.client;

import java.util.concurrent.atomic.AtomicInteger;

/** Addresses to name in {@code X-Forwarded-For}, from 198.18.0.0/15, which is set aside for benchmarks. */
public final class SimulatedAddresses {

    private static final int COUNT = 1 << 17;
    private static final AtomicInteger ISSUED = new AtomicInteger();

    private SimulatedAddresses() {}

    /** Unlike the 131,071 before it. */
    public static String next() {
        int number = Math.floorMod(ISSUED.incrementAndGet(), COUNT);
        return "198." + (18 + (number >> 16)) + "." + ((number >> 8) & 255) + "." + (number & 255);
    }
}
