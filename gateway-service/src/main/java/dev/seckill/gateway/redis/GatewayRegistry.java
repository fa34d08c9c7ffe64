package dev.seckill.gateway.redis;

import dev.seckill.common.id.RandomText;
import dev.seckill.common.redis.LaneKeys;
import java.util.List;
import org.springframework.data.redis.core.script.RedisScript;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Counts the live gateways, which share each limit, by heartbeats in Redis. While Redis is down, the last count stays in use. */
@Component
public class GatewayRegistry {
    private static final RedisScript<Long> HEARTBEAT = RedisExecutor.script("heartbeat", Long.class);
    private static final String HEARTBEAT_LIFETIME_MILLIS = "4000";

    private final String id = RandomText.mixedCase(16);
    private final RedisExecutor redis;
    private volatile int alive = 1;

    GatewayRegistry(RedisExecutor redis) {
        this.redis = redis;
    }

    public int alive() {
        return alive;
    }

    @Scheduled(fixedDelayString = "1s")
    void sendHeartbeat() {
        alive = redis.call(template ->
                        template.execute(HEARTBEAT, List.of(LaneKeys.GATEWAYS), id, HEARTBEAT_LIFETIME_MILLIS))
                .intValue();
    }
}
