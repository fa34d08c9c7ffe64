package dev.seckill.loadtest.client;

import io.netty.util.NetUtil;
import java.util.concurrent.atomic.AtomicInteger;

/** Addresses to name in {@code X-Forwarded-For}, from 198.18.0.0/15, which is set aside for benchmarks. */
public final class SimulatedAddresses {

    private static final int FIRST = (198 << 24) | (18 << 16);
    private static final int COUNT = 1 << 17;
    private static final AtomicInteger ISSUED = new AtomicInteger();

    private SimulatedAddresses() {}

    /** Returns an address that differs from the previous 131,071. */
    public static String next() {
        int number = Math.floorMod(ISSUED.incrementAndGet(), COUNT);
        return NetUtil.intToIpAddress(FIRST + number);
    }
}
