package dev.seckill.loadtest.chaos;

import dev.seckill.launcher.stack.RedisLayout;
import dev.seckill.launcher.stack.StackOptions;
import dev.seckill.loadtest.chaos.fault.ReplyDropper;
import java.util.Map;

/** The stack that a scenario needs. Shapes with the same Redis differ only in the seckill service's settings. */
enum Shape {
    SINGLE(RedisLayout.SINGLE, 1),
    BEHIND_PROXY(RedisLayout.SINGLE, 1),
    CLUSTER(RedisLayout.CLUSTER, 2),
    WAITING_FOR_REPLICA(RedisLayout.CLUSTER, 2);

    private final RedisLayout redis;
    private final int instances;

    Shape(RedisLayout redis, int instances) {
        this.redis = redis;
        this.instances = instances;
    }

    RedisLayout redis() {
        return redis;
    }

    StackOptions options() {
        return StackOptions.onFreePorts().withRedis(redis).withInstances(instances);
    }

    Map<String, String> seckillSettings(ReplyDropper proxy) {
        return switch (this) {
            case SINGLE, CLUSTER -> Map.of();
            case BEHIND_PROXY -> Map.of("spring.data.redis.port", Integer.toString(proxy.port()));
            case WAITING_FOR_REPLICA -> Map.of("seckill.wait-for-replicas", "1");
        };
    }
}
