package dev.seckill.gateway.redis;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.seckill.common.problem.StoreUnavailableException;
import dev.seckill.common.redis.LuaScriptLoader;
import io.lettuce.core.RedisException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.springframework.dao.DataAccessException;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.data.redis.core.script.RedisScript;
import org.springframework.stereotype.Component;

/** Runs the gateway's few calls to Redis. They block, so they are never made on an event loop. */
@Component
public class RedisExecutor {
    private static final Duration ANSWER_MAX = Duration.ofMillis(900);

    private final StringRedisTemplate template;

    RedisExecutor(StringRedisTemplate template) {
        this.template = template;
    }

    public static <T> RedisScript<T> script(String name, Class<T> reply) {
        return RedisScript.of(LuaScriptLoader.of(name), reply);
    }

    @CanIgnoreReturnValue
    public <T> T call(Function<StringRedisTemplate, T> command) {
        try {
            return command.apply(template);
        } catch (DataAccessException | RedisException e) {
            throw new StoreUnavailableException("Redis", e);
        }
    }

    /**
     * Runs a command on a virtual thread for a request that is being served. The future fails if Redis does not answer
     * in time.
     */
    public <T> CompletableFuture<T> callAsync(Function<StringRedisTemplate, T> command) {
        return CompletableFuture.supplyAsync(() -> call(command), Thread::startVirtualThread)
                .orTimeout(ANSWER_MAX.toMillis(), MILLISECONDS);
    }
}
