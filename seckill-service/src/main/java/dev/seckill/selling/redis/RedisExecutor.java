package dev.seckill.selling.redis;

import static java.util.concurrent.CompletableFuture.failedFuture;

import com.google.common.collect.Lists;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.seckill.common.problem.StoreUnavailableException;
import dev.seckill.common.redis.LaneKeys;
import io.lettuce.core.RedisException;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.springframework.dao.DataAccessException;
import org.springframework.data.redis.connection.lettuce.LettuceConnectionFactory;
import org.springframework.data.redis.core.ReactiveStringRedisTemplate;
import org.springframework.data.redis.core.ScanOptions;
import org.springframework.data.redis.core.script.RedisScript;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/**
 * Runs commands and scripts on Spring Data Redis's reactive template, whose one connection pipelines the calls of all
 * requests. A command that fails or times out may still have run, so every script is safe to repeat.
 */
@Component
public class RedisExecutor {
    private final ReactiveStringRedisTemplate template;
    private final Duration timeout;
    private volatile boolean connected;

    public interface Command<T> {
        Mono<T> on(ReactiveStringRedisTemplate redis);
    }

    RedisExecutor(ReactiveStringRedisTemplate template, LettuceConnectionFactory factory) {
        this.template = template;
        this.timeout = factory.getClientConfiguration().getCommandTimeout();
    }

    /** Starts a command. The future's value is null if Redis replies with nil. */
    public <T> CompletableFuture<T> send(Command<T> command) {
        // Until the first connection is made, the template would block each caller while it tried to connect.
        return connected ? command.on(template).toFuture() : failedFuture(new RedisException("Not connected yet"));
    }

    /** Starts a script. The template sends the script's text if Redis has forgotten it in a restart or a failover. */
    public <T> CompletableFuture<T> send(RedisScript<T> script, List<String> keys, List<?> arguments) {
        return send(redis -> redis.execute(script, keys, Lists.transform(arguments, String::valueOf))
                .singleOrEmpty());
    }

    @CanIgnoreReturnValue
    public <T> T call(Command<T> command) {
        return await(send(command));
    }

    @CanIgnoreReturnValue
    public <T> T await(Future<T> reply) {
        return StoreUnavailableException.await("Redis", reply, timeout);
    }

    /** Sends a command for each item before it waits for any, and returns the replies in the items' order. */
    @CanIgnoreReturnValue
    public <I, T> List<T> forEach(Collection<I> items, Function<I, CompletableFuture<T>> command) {
        List<CompletableFuture<T>> replies = items.stream().map(command).toList();
        return replies.stream().map(this::await).toList();
    }

    /** Visits the fields of a hash of any size, reading a page at a time. */
    public void scan(String hash, int pageSize, BiConsumer<String, String> visitor) {
        try {
            template.<String, String>opsForHash()
                    .scan(hash, ScanOptions.scanOptions().count(pageSize).build())
                    .toIterable(pageSize)
                    .forEach(field -> visitor.accept(field.getKey(), field.getValue()));
        } catch (DataAccessException | RedisException e) {
            throw new StoreUnavailableException("Redis", e);
        }
    }

    /** Makes the first connection. Lettuce reconnects automatically, but only after it has connected once. */
    @Scheduled(fixedDelayString = "250ms")
    void connect() {
        if (!connected) {
            await(template.hasKey(LaneKeys.GATEWAYS).toFuture());
            connected = true;
        }
    }
}
