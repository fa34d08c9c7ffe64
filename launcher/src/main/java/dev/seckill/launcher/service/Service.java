package dev.seckill.launcher.service;

import dev.seckill.launcher.process.Loopback;
import dev.seckill.launcher.process.Program;
import dev.seckill.launcher.process.Workspace;
import dev.seckill.launcher.tools.Jvm;
import dev.seckill.launcher.tools.JvmProfile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * One instance of one of Seckill's own services.
 *
 * @param settings Spring properties
 * @param environment the secrets, which must not show in the process list as arguments do
 */
public record Service(
        ServiceKind kind,
        int port,
        int metricsPort,
        JvmProfile jvmProfile,
        int instances,
        Map<String, String> settings,
        Map<String, String> environment)
        implements Program {
    public Service {
        settings = Collections.unmodifiableMap(new TreeMap<>(settings));
    }

    public Service overriddenBy(Map<String, String> overrides) {
        Map<String, String> merged = new TreeMap<>(settings);
        merged.putAll(overrides);
        return new Service(kind, port, metricsPort, jvmProfile, instances, merged, environment);
    }

    @Override
    public List<Integer> ports() {
        return List.of(port, metricsPort);
    }

    @Override
    public List<String> command(Workspace workspace) {
        List<String> arguments =
                new ArrayList<>(jvmProfile.jvmOptions(kind.classCache(), kind.isWorthOptimising(instances)));
        arguments.addAll(List.of("-jar", kind.jar().toString()));
        settings.forEach((key, value) -> arguments.add("--" + key + "=" + value));
        return Jvm.command(kind.heapMegabytes(), arguments);
    }

    @Override
    public void checkReady() throws IOException {
        HttpGet.body(Loopback.httpUrl(port) + "/readyz", Map.of());
    }
}
