package dev.seckill.launcher.stack;

import dev.seckill.launcher.Bounds;
import dev.seckill.launcher.LauncherException;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/**
 * The shape of a local stack.
 *
 * @param port the first gateway's port, and the first of the 50 that the stack may use
 * @param instances how many of each service
 * @param mysqlServers with 2, the second order database has a server of its own
 * @param ha every store has three nodes and fails over by itself
 * @param settings Spring properties for every service; they override the launcher's own
 */
public record StackOptions(
        int port, int instances, RedisLayout redis, int mysqlServers, boolean ha, Map<String, String> settings) {

    public StackOptions {
        Bounds.require("--port", port, 1024, 65_536 - Ports.BLOCK_SIZE);
        Bounds.require("--instances", instances, 1, Ports.INSTANCES_MAX);
        Bounds.require("--mysql-servers", mysqlServers, 1, 2);
        if (ha && (redis != RedisLayout.SENTINEL || mysqlServers != 1)) {
            throw new LauncherException("--ha chooses the stores itself. Leave out --redis and --mysql-servers.");
        }
        if (settings.keySet().stream().anyMatch(String::isBlank)) {
            throw new LauncherException("--set needs a key before the '='.");
        }
        settings = Collections.unmodifiableMap(new TreeMap<>(settings));
    }

    public static StackOptions defaults() {
        return new StackOptions(8080, 1, RedisLayout.SINGLE, 1, false, Map.of());
    }

    /** Returns the default options on a block of ports that nothing listens on. */
    public static StackOptions onFreePorts() {
        return defaults().withPort(Ports.findFreeBlock().first());
    }

    public StackOptions withPort(int port) {
        return new StackOptions(port, instances, redis, mysqlServers, ha, settings);
    }

    public StackOptions withInstances(int instances) {
        return new StackOptions(port, instances, redis, mysqlServers, ha, settings);
    }

    public StackOptions withRedis(RedisLayout redis) {
        return new StackOptions(port, instances, redis, mysqlServers, ha, settings);
    }

    public StackOptions withMysqlServers(int mysqlServers) {
        return new StackOptions(port, instances, redis, mysqlServers, ha, settings);
    }

    /** Asks for replicated stores, and at least two of each service. */
    public StackOptions withHa() {
        return new StackOptions(port, Math.max(instances, 2), RedisLayout.SENTINEL, 1, true, settings);
    }

    /** Replaces all the settings. */
    public StackOptions withSettings(Map<String, String> settings) {
        return new StackOptions(port, instances, redis, mysqlServers, ha, settings);
    }

    /** Adds to the settings. */
    public StackOptions withSetting(String key, String value) {
        Map<String, String> more = new TreeMap<>(settings);
        more.put(key, value);
        return withSettings(more);
    }
}
