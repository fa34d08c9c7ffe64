package dev.seckill.loadtest.generator;

import dev.seckill.launcher.Bounds;
import dev.seckill.launcher.LauncherException;
import dev.seckill.loadtest.client.Endpoint;
import dev.seckill.loadtest.client.Lane;
import dev.seckill.loadtest.generator.engine.ArrivalSchedule;
import dev.seckill.loadtest.generator.engine.BuyerPool;
import dev.seckill.loadtest.generator.engine.TrafficMix;

/** What a load test is to send, and where. */
record LoadPlan(
        Endpoint endpoint,
        Lane lane,
        String saleId,
        Profile profile,
        int rate,
        int seconds,
        int buyersMax,
        int connections) {
    private static final int RATE_MAX = 1_000_000;
    private static final int SECONDS_MAX = 3_600;
    private static final int CONNECTIONS_MAX = 20_000;

    LoadPlan {
        if (!saleId.matches("[A-Za-z0-9_-]{1,64}")) {
            throw new LauncherException("--sale takes a sale's id, which is letters and digits.");
        }
        Bounds.require("--rate", rate, 1, RATE_MAX);
        Bounds.require("--seconds", seconds, 1, SECONDS_MAX);
        Bounds.require("--buyers", buyersMax, 1, BuyerPool.BUYERS_MAX);
        Bounds.require("--connections", connections, 1, CONNECTIONS_MAX);
    }

    ArrivalSchedule schedule() {
        return profile.schedule(rate, seconds);
    }

    TrafficMix mix() {
        return profile.mix(schedule().requests(), buyersMax);
    }
}
