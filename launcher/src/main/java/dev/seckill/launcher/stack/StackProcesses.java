package dev.seckill.launcher.stack;

import dev.seckill.launcher.LauncherException;
import dev.seckill.launcher.mysql.GroupMember;
import dev.seckill.launcher.process.Daemon;
import dev.seckill.launcher.process.LaunchOptions;
import dev.seckill.launcher.process.ManagedProcess;
import dev.seckill.launcher.process.ProcessState;
import dev.seckill.launcher.process.ReadinessProbe;
import dev.seckill.launcher.service.Service;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * All of a stack's services and stores, by name.
 *
 * @param launchOptions additions for some of the processes
 */
record StackProcesses(Services services, Stores stores, Map<String, LaunchOptions> launchOptions) {
    List<ManagedProcess> all() {
        return Stream.of(
                        services.all(),
                        stores.all(),
                        List.of(services.standIns().process()))
                .<ManagedProcess>flatMap(List::stream)
                .map(process -> process instanceof Daemon
                        ? new Daemon(process.workspace(), process.program(), launchOptionsOf(process.name()))
                        : process)
                .toList();
    }

    List<String> names() {
        return all().stream().map(ManagedProcess::name).toList();
    }

    List<ManagedProcess> named(String... names) {
        return Stream.of(names).distinct().map(this::get).toList();
    }

    ManagedProcess get(String name) {
        return all().stream()
                .filter(process -> process.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new LauncherException(
                        "No process is named %s. This stack has %s.".formatted(name, String.join(", ", names()))));
    }

    Service service(String name) {
        if (get(name).program() instanceof Service service) {
            return service;
        }
        throw new LauncherException(name + " is not a service, and only services have settings.");
    }

    ManagedProcess serviceWith(String name, Map<String, String> extraSettings) {
        return new Daemon(get(name).workspace(), service(name).overriddenBy(extraSettings), launchOptionsOf(name));
    }

    LaunchOptions launchOptionsOf(String name) {
        return launchOptions.getOrDefault(name, LaunchOptions.NONE);
    }

    boolean anyIsAlive() {
        return all().stream().anyMatch(process -> process.state() != ProcessState.STOPPED);
    }

    /** Returns the readiness checks of the groups that these newly started processes belong to. */
    Map<String, ReadinessProbe> groupsOf(List<ManagedProcess> started) {
        return started.stream().anyMatch(process -> process.program() instanceof GroupMember)
                ? Map.of("the MySQL group", stores.mysqlGroup())
                : clusterCompletedBy(started);
    }

    /**
     * Returns the Redis Cluster's readiness check if this start brings up its last missing node. While any node is down
     * the cluster cannot become healthy, so other starts do not wait for it.
     */
    private Map<String, ReadinessProbe> clusterCompletedBy(List<ManagedProcess> started) {
        List<ManagedProcess> nodes =
                named(stores.redis().stream().map(ManagedProcess::name).toArray(String[]::new));
        boolean completed = !Collections.disjoint(nodes, started)
                && nodes.stream().allMatch(node -> node.state() == ProcessState.RUNNING);
        return stores.redisCluster()
                .filter(cluster -> completed)
                .map(cluster -> Map.<String, ReadinessProbe>of("the Redis cluster", cluster))
                .orElse(Map.of());
    }
}
