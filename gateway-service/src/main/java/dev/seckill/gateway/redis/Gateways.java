package dev.seckill.gateway.redis;

import dev.seckill.common.id.RandomText;
import dev.seckill.common.loop.Loops;
import dev.seckill.common.redis.LaneKeys;
import java.time.Duration;
import java.util.List;
import org.springframework.data.redis.core.script.RedisScript;
import org.springframework.stereotype.Component;

/** How many gateways are alive, and so share each limit. While Redis is away the last count stands. */
@Component
public class Gateways {
    private static final RedisScript<Long> HEARTBEAT = Redis.script("heartbeat", Long.class);
    private static final String HOLDS_FOR_MILLIS = "4000";

    private volatile int alive = 1;

    Gateways(Redis redis, Loops loops) {
        String id = RandomText.mixedCase(16);
        loops.every(
                Duration.ofSeconds(1),
                "heartbeat",
                () -> alive = redis.call(template ->
                                template.execute(HEARTBEAT, List.of(LaneKeys.GATEWAYS), id, HOLDS_FOR_MILLIS))
                        .intValue());
    }

    public int alive() {
        return alive;
    }
}
