package dev.seckill.launcher.containers;

import dev.seckill.launcher.process.ManagedProcess;
import dev.seckill.launcher.process.Program;
import dev.seckill.launcher.process.Workspace;
import dev.seckill.launcher.stack.StoreHost;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Takes the tests' stores from Testcontainers if the system property {@code seckill.stores} is {@code containers}.
 * The nodes of a replicated store stay processes, because they find each other on loopback.
 */
public final class ContainerStores implements StoreHost {
    private final boolean wanted = "containers".equals(System.getProperty("seckill.stores"));
    private final Map<String, ManagedProcess> stores = new ConcurrentHashMap<>();

    @Override
    public Optional<ManagedProcess> host(Workspace workspace, Program store) {
        return wanted && Images.canRun(store)
                ? Optional.of(stores.computeIfAbsent(
                        workspace.dataFolder() + ":" + store.ports(), key -> new ContainerStore(workspace, store)))
                : Optional.empty();
    }
}
