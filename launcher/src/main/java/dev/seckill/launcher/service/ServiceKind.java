package dev.seckill.launcher.service;

import dev.seckill.launcher.tools.Checkout;
import java.nio.file.Path;
import java.util.List;

public enum ServiceKind {
    GATEWAY("gateway", 512),
    SECKILL("seckill", 384),
    ORDER("order", 384);

    private static final int FEW_CORES = 4;

    private final String shortName;
    private final int heapMegabytes;

    ServiceKind(String shortName, int heapMegabytes) {
        this.shortName = shortName;
        this.heapMegabytes = heapMegabytes;
    }

    public String instanceName(int number) {
        return shortName + "-" + number;
    }

    int heapMegabytes() {
        return heapMegabytes;
    }

    /**
     * On a few cores the optimising compiler takes half of the machine for the first minutes. Only the gateway's
     * refusals are frequent enough to earn that back.
     */
    List<String> compilerOptions() {
        boolean optimise = this == GATEWAY || Runtime.getRuntime().availableProcessors() > FEW_CORES;
        return optimise ? List.of() : List.of("-XX:TieredStopAtLevel=1");
    }

    Path jar() {
        String module = shortName + "-service";
        return Checkout.built(module + "/target/" + module + ".jar");
    }
}
