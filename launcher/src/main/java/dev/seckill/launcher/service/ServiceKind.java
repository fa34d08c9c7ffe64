package dev.seckill.launcher.service;

import dev.seckill.launcher.tools.ClassCache;
import dev.seckill.launcher.tools.Home;
import java.nio.file.Path;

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
     * Returns whether the JVM's optimising compiler should run. On a machine with few cores, it saves more CPU time
     * than it costs only in the gateway, and only when there is a single instance of it.
     */
    public boolean isWorthOptimising(int instances) {
        return Runtime.getRuntime().availableProcessors() > FEW_CORES * instances
                || (this == GATEWAY && instances == 1);
    }

    public ClassCache classCache() {
        return new ClassCache(jar());
    }

    Path jar() {
        return Home.jarOf(shortName + "-service");
    }
}
