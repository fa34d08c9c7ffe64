package dev.seckill.launcher.stack;

import dev.seckill.launcher.LauncherException;
import dev.seckill.launcher.process.Daemon;
import dev.seckill.launcher.process.Part;
import dev.seckill.launcher.process.Probe;
import dev.seckill.launcher.process.ProcessState;
import dev.seckill.launcher.service.Service;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * All of a stack's services and stores, by name.
 *
 * @param environments more variables for some of the processes
 */
record Parts(Services services, Stores stores, Map<String, Map<String, String>> environments) {
    List<Part> all() {
        return Stream.concat(services.all().stream(), stores.all().stream())
                .map(part -> part instanceof Daemon
                        ? new Daemon(part.workspace(), part.program(), environments.getOrDefault(part.name(), Map.of()))
                        : part)
                .toList();
    }

    List<String> names() {
        return all().stream().map(Part::name).toList();
    }

    List<Part> named(String... names) {
        return Stream.of(names).distinct().map(this::get).toList();
    }

    Part get(String name) {
        return all().stream()
                .filter(part -> part.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new LauncherException(
                        "No process is named %s. This stack has %s.".formatted(name, String.join(", ", names()))));
    }

    Service service(String name) {
        if (get(name).program() instanceof Service service) {
            return service;
        }
        throw new LauncherException(name + " is a store, and only services have settings.");
    }

    Part serviceWith(String name, Map<String, String> extraSettings) {
        return new Daemon(
                get(name).workspace(),
                service(name).overriddenBy(extraSettings),
                environments.getOrDefault(name, Map.of()));
    }

    boolean anyIsAlive() {
        return all().stream().anyMatch(part -> part.state() != ProcessState.STOPPED);
    }

    /** A cluster cannot settle while a node is away, so only the start that completes it waits for it. */
    Map<String, Probe> clusterCompletedBy(List<Part> started) {
        List<Part> nodes = named(stores.redis().stream().map(Part::name).toArray(String[]::new));
        boolean completed = !Collections.disjoint(nodes, started)
                && nodes.stream().allMatch(node -> node.state() == ProcessState.RUNNING);
        return stores.redisCluster()
                .filter(cluster -> completed)
                .map(cluster -> Map.<String, Probe>of("the Redis cluster", cluster))
                .orElse(Map.of());
    }
}
