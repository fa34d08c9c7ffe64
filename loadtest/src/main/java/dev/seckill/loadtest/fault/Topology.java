package dev.seckill.loadtest.fault;

import dev.seckill.launcher.stack.RedisLayout;
import dev.seckill.launcher.stack.StackOptions;
import dev.seckill.loadtest.fault.injection.ReplyDroppingProxy;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** The stack that a scenario needs. Topologies with the same Redis and disks differ only in the seckill service's settings. */
enum Topology {
    SINGLE(RedisLayout.SINGLE, 1),
    BEHIND_PROXY(RedisLayout.SINGLE, 1),
    ON_SMALL_DISKS(RedisLayout.SINGLE, 1),
    CLUSTER(RedisLayout.CLUSTER, 2),
    WAITING_FOR_REPLICA(RedisLayout.CLUSTER, 2),
    REPLICATED(RedisLayout.SENTINEL, 2);

    private final RedisLayout redis;
    private final int instances;

    Topology(RedisLayout redis, int instances) {
        this.redis = redis;
        this.instances = instances;
    }

    RedisLayout redis() {
        return redis;
    }

    StackOptions options() {
        StackOptions options = StackOptions.onFreePorts().withRedis(redis).withInstances(instances);
        return this == REPLICATED ? options.withHa() : options;
    }

    /** Returns the stores whose disks a fault can fill. */
    List<String> smallDisks() {
        return this == ON_SMALL_DISKS ? List.of("mysql", "kafka") : List.of();
    }

    /** The 18 processes of a replicated stack leave a small machine little CPU time for buyers, and a failover needs some too. */
    Duration betweenArrivals() {
        return Duration.ofMillis(this == REPLICATED ? 100 : 20);
    }

    String description() {
        return switch (redis) {
            case SINGLE -> "one Redis and one of each service" + (this == ON_SMALL_DISKS ? ", on small disks" : "");
            case CLUSTER -> "a Redis Cluster and two of each service";
            case SENTINEL -> "three nodes of each store and two of each service";
        };
    }

    Map<String, String> seckillSettings(ReplyDroppingProxy proxy) {
        return switch (this) {
            case SINGLE, ON_SMALL_DISKS, CLUSTER, REPLICATED -> Map.of();
            case BEHIND_PROXY -> Map.of("spring.data.redis.port", Integer.toString(proxy.port()));
            case WAITING_FOR_REPLICA -> Map.of("seckill.wait-for-replicas", "1");
        };
    }
}
