package dev.seckill.selling.redis;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Maps;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.seckill.common.id.Lane;
import dev.seckill.common.loop.Loops;
import dev.seckill.common.problem.StoreUnavailable;
import dev.seckill.common.redis.BucketKeys;
import io.lettuce.core.RedisException;
import io.lettuce.core.RedisFuture;
import io.lettuce.core.RedisNoScriptException;
import io.lettuce.core.cluster.api.async.RedisClusterAsyncCommands;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Future;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.data.redis.connection.convert.Converters;
import org.springframework.data.redis.connection.lettuce.LettuceConnectionFactory;
import org.springframework.stereotype.Component;

/**
 * The one pipelined connection that all requests share. A command that fails or times out may still have run, so every
 * script is safe to repeat.
 */
@Component
public class Redis {
    private final Duration timeout;
    private volatile @Nullable RedisLink link;

    /** Starts one command. */
    public interface Command<T> {
        RedisFuture<T> on(RedisClusterAsyncCommands<String, String> redis);
    }

    Redis(LettuceConnectionFactory factory, Loops loops) {
        this.timeout = factory.getClientConfiguration().getCommandTimeout();
        // Lettuce reconnects by itself, but only once it has connected.
        loops.every(Duration.ofMinutes(1), "redis-connection", () -> {
            if (link == null) {
                link = RedisLink.open(factory);
            }
        });
    }

    public <T> CompletableFuture<T> send(Command<T> command) {
        try {
            return command.on(connected().commands()).toCompletableFuture();
        } catch (RedisException e) {
            return CompletableFuture.failedFuture(e);
        }
    }

    public <T> CompletableFuture<T> send(Script script, List<String> keys, List<?> arguments) {
        String[] keyNames = keys.toArray(String[]::new);
        String[] values = new String[arguments.size()];
        Arrays.setAll(values, i -> arguments.get(i).toString());
        // Redis forgets its scripts in a restart or a failover.
        return this.<T>send(redis -> redis.evalsha(script.digest, script.output, keyNames, values))
                .exceptionallyCompose(failure -> failure instanceof RedisNoScriptException
                        ? send(redis -> redis.eval(script.source, script.output, keyNames, values))
                        : CompletableFuture.failedFuture(failure));
    }

    @CanIgnoreReturnValue
    public <T> T call(Command<T> command) {
        return await(send(command));
    }

    @CanIgnoreReturnValue
    public <T> T await(Future<T> reply) {
        return StoreUnavailable.await("Redis", reply, timeout);
    }

    /** A section of INFO from each node that holds stock, by its address. */
    public Map<String, Properties> infoOfPrimaries(String section) {
        return askPrimaries(
                node -> node.info(section).thenApply(info -> requireNonNull(Converters.toProperties(info))));
    }

    /** The answer of each node that holds stock, by its address. That of a single Redis is the empty text. */
    <T> Map<String, T> askPrimaries(Function<RedisClusterAsyncCommands<String, String>, CompletionStage<T>> question) {
        try {
            RedisLink open = connected();
            return Maps.toMap(
                    BucketKeys.outboxes(Lane.REAL).stream().map(open::primaryOf).collect(toSet()),
                    node -> await(question.apply(open.at(node)).toCompletableFuture()));
        } catch (RedisException e) {
            throw new StoreUnavailable("Redis", e);
        }
    }

    /** Sends a command for each item before it waits for any, and gives the replies in the items' order. */
    @CanIgnoreReturnValue
    public <I, T> List<T> forEach(Collection<I> items, Function<I, CompletableFuture<T>> command) {
        List<CompletableFuture<T>> replies = items.stream().map(command).toList();
        return replies.stream().map(this::await).toList();
    }

    private RedisLink connected() {
        RedisLink open = link;
        if (open == null) {
            throw new RedisException("Not connected yet");
        }
        return open;
    }
}
