package dev.seckill.gateway.redis;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.seckill.common.problem.StoreUnavailable;
import dev.seckill.common.redis.LuaSource;
import io.lettuce.core.ClientOptions;
import io.lettuce.core.RedisException;
import io.lettuce.core.resource.Delay;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.springframework.boot.data.redis.autoconfigure.ClientResourcesBuilderCustomizer;
import org.springframework.boot.data.redis.autoconfigure.LettuceClientOptionsBuilderCustomizer;
import org.springframework.context.annotation.Bean;
import org.springframework.dao.DataAccessException;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.data.redis.core.script.RedisScript;
import org.springframework.stereotype.Component;

/** The gateway's few calls to Redis. They block, so none is ever made on an event loop. */
@Component
public class Redis {
    private static final Duration ANSWER_MAX = Duration.ofMillis(900);

    private final StringRedisTemplate template;

    Redis(StringRedisTemplate template) {
        this.template = template;
    }

    public static <T> RedisScript<T> script(String name, Class<T> reply) {
        return RedisScript.of(LuaSource.of(name), reply);
    }

    @CanIgnoreReturnValue
    public <T> T call(Function<StringRedisTemplate, T> command) {
        try {
            return command.apply(template);
        } catch (DataAccessException | RedisException e) {
            throw new StoreUnavailable("Redis", e);
        }
    }

    /** For a request that is being served. It is answered in time, or fails. */
    public <T> CompletableFuture<T> callAside(Function<StringRedisTemplate, T> command) {
        return CompletableFuture.supplyAsync(() -> call(command), Thread::startVirtualThread)
                .orTimeout(ANSWER_MAX.toMillis(), MILLISECONDS);
    }

    @Bean
    static LettuceClientOptionsBuilderCustomizer failWhileRedisIsAway() {
        return options ->
                options.requestQueueSize(8192).disconnectedBehavior(ClientOptions.DisconnectedBehavior.REJECT_COMMANDS);
    }

    @Bean
    static ClientResourcesBuilderCustomizer reconnectSoon() {
        return resources -> resources.reconnectDelay(Delay.constant(Duration.ofMillis(250)));
    }
}
