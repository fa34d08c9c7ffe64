package dev.seckill.launcher.service;

import dev.seckill.launcher.tools.Checkout;
import java.nio.file.Path;

public enum ServiceKind {
    GATEWAY("gateway", 512),
    SECKILL("seckill", 384),
    ORDER("order", 384);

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

    Path jar() {
        String module = shortName + "-service";
        return Checkout.built(module + "/target/" + module + ".jar");
    }
}
