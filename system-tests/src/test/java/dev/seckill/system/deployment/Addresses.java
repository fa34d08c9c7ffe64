package dev.seckill.system.deployment;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.launcher.process.Loopback;
import dev.seckill.launcher.stack.StackOptions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Moves the addresses of a deployment to free ports on loopback. */
final class Addresses {
    private static final Pattern HOST_AND_PORT = Pattern.compile("([a-z][a-z0-9-]*)(?:\\.internal)?:([0-9]{4})\\b");
    private static final List<String> LISTENERS = List.of(
            "gateway:8080",
            "gateway:9080",
            "seckill:8081",
            "seckill:9081",
            "order:8082",
            "order:9082",
            "redis:6379",
            "mysql:3306",
            "mysql-2:3306",
            "kafka:9092",
            "localhost:9093",
            "nginx:8080",
            "nginx:8081",
            "nginx:8443");

    private final int first = StackOptions.onFreePorts().port();

    int port(String listener) {
        assertThat(LISTENERS).contains(listener);
        return first + LISTENERS.indexOf(listener);
    }

    /** Those of one host, the one for its clients first. */
    List<Integer> portsOf(String host) {
        return LISTENERS.stream()
                .filter(listener -> listener.startsWith(host + ":"))
                .map(this::port)
                .toList();
    }

    int unusedPort() {
        return first + LISTENERS.size();
    }

    /** An address that nothing in the deployment listens on fails the test, and so is never called. */
    String moved(String text) {
        return HOST_AND_PORT
                .matcher(text.replace("0.0.0.0:9092", "kafka:9092"))
                .replaceAll(address -> Loopback.address(port(address.group(1) + ":" + address.group(2))));
    }

    Map<String, String> moved(Map<String, String> environment) {
        Map<String, String> moved = new HashMap<>();
        environment.forEach((name, value) -> moved.put(name, moved(value)));
        return moved;
    }

    /** Also where it listens, and the addresses that are not written as one. */
    Map<String, String> movedFor(String service, Map<String, String> environment) {
        assertThat(environment.get("SPRING_DATA_REDIS_HOST")).matches("redis(\\.internal)?");
        Map<String, String> moved = moved(environment);
        moved.computeIfPresent("SECKILL_TRUSTEDPROXIES", (name, ranges) -> Loopback.HOST);
        moved.putAll(Map.of(
                "SERVER_ADDRESS",
                Loopback.HOST,
                "SERVER_PORT",
                portsOf(service).getFirst().toString(),
                "SECKILL_METRICS_ADDRESS",
                Loopback.HOST,
                "SECKILL_METRICS_PORT",
                portsOf(service).getLast().toString(),
                "SPRING_DATA_REDIS_HOST",
                Loopback.HOST,
                "SPRING_DATA_REDIS_PORT",
                "" + port("redis:6379")));
        return moved;
    }
}
