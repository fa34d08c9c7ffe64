package dev.seckill.selling.redis;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import com.google.common.base.Suppliers;
import com.google.common.collect.Maps;
import dev.seckill.common.id.Lane;
import dev.seckill.common.problem.StoreUnavailableException;
import dev.seckill.common.redis.BucketKeys;
import io.lettuce.core.RedisException;
import io.lettuce.core.ScriptOutputType;
import io.lettuce.core.cluster.api.async.RedisClusterAsyncCommands;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import java.util.function.Supplier;
import org.springframework.data.redis.connection.convert.Converters;
import org.springframework.data.redis.connection.lettuce.LettuceConnectionFactory;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Asks each Redis primary about itself. It uses Lettuce directly, which treats a single Redis and a cluster's node alike. */
@Component
public class RedisNodes {
    private final RedisExecutor redis;
    private final Supplier<RedisNodeConnection> connection;

    RedisNodes(RedisExecutor redis, LettuceConnectionFactory factory) {
        this.redis = redis;
        this.connection = Suppliers.memoize(() -> RedisNodeConnection.open(factory));
    }

    /** Returns a section of INFO from each node that holds stock, by the node's address. */
    public Map<String, Properties> infoOfPrimaries(String section) {
        return askPrimaries(
                node -> node.info(section).thenApply(info -> requireNonNull(Converters.toProperties(info))));
    }

    /**
     * Fails with Redis's own reason unless every primary takes writes. Redis refuses to start a script with this first line
     * while it is full, is a replica, cannot write to its disk or lacks the replicas that it requires. The check is
     * scheduled too, so that the reason reaches the log and this connection leaves a demoted primary.
     */
    @Scheduled(fixedDelayString = "5s")
    public void requireWritable() {
        var unused = askPrimaries(node -> node.<Long>eval("#!lua\nreturn 1", ScriptOutputType.INTEGER));
    }

    /** Returns the answer of each node that holds stock, by the node's address. A single Redis has the empty address. */
    <T> Map<String, T> askPrimaries(Function<RedisClusterAsyncCommands<String, String>, CompletionStage<T>> question) {
        try {
            RedisNodeConnection open = connection.get();
            return Maps.toMap(
                    BucketKeys.outboxes(Lane.REAL).stream().map(open::primaryOf).collect(toSet()),
                    node -> redis.await(question.apply(open.at(node)).toCompletableFuture()));
        } catch (RedisException e) {
            throw new StoreUnavailableException("Redis", e);
        }
    }
}
