package dev.seckill.ordering.query;

import dev.seckill.common.problem.StoreUnavailableException;
import io.lettuce.core.RedisException;
import java.util.List;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.dao.DataAccessException;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.data.redis.core.script.RedisScript;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/**
 * Keeps this service from reading a primary that the Sentinels have replaced but cannot reach. Such a server still answers
 * reads, with old data. It refuses a script that might write, and that refusal makes the connection move.
 */
@Component
@ConditionalOnProperty("spring.data.redis.sentinel.master")
class RedisPrimaryCheck {
    private static final RedisScript<Long> MIGHT_WRITE = RedisScript.of("#!lua flags=allow-oom\nreturn 1", Long.class);

    private final StringRedisTemplate redis;

    RedisPrimaryCheck(StringRedisTemplate redis) {
        this.redis = redis;
    }

    @Scheduled(fixedDelayString = "500ms")
    void requirePrimary() {
        try {
            redis.execute(MIGHT_WRITE, List.of());
        } catch (DataAccessException | RedisException e) {
            throw new StoreUnavailableException("Redis", e);
        }
    }
}
