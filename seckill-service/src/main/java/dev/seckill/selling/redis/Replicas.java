package dev.seckill.selling.redis;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.seckill.common.problem.StoreUnavailable;
import dev.seckill.common.redis.BucketKeys;
import io.lettuce.core.RedisException;
import io.lettuce.core.RedisFuture;
import io.lettuce.core.cluster.api.async.RedisClusterAsyncCommands;
import java.time.Duration;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.data.redis.connection.lettuce.LettuceConnectionFactory;
import org.springframework.stereotype.Component;

/** Keeps a buyer from hearing of a hold that a failover could still lose, if {@code seckill.wait-for-replicas} asks. */
@Component
public class Replicas {
    private static final int CONNECTIONS_MAX = 32;
    private static final Duration WAIT_MAX = Duration.ofMillis(400);

    private final LettuceConnectionFactory factory;
    private final Redis redis;
    private final int wanted;

    /** WAIT blocks its connection, so each wait borrows one of its own. */
    private final Queue<RedisLink> idle = new ConcurrentLinkedQueue<>();

    private final Semaphore connections = new Semaphore(CONNECTIONS_MAX, true);

    Replicas(LettuceConnectionFactory factory, Redis redis, @Value("${seckill.wait-for-replicas:0}") int wanted) {
        checkArgument(wanted >= 0, "seckill.wait-for-replicas must not be negative");
        this.factory = factory;
        this.redis = redis;
        this.wanted = wanted;
    }

    public boolean areAwaited() {
        return wanted > 0;
    }

    public boolean have(BucketKeys bucket, String buyerId, String orderId) {
        if (!areAwaited()) {
            return true;
        }
        if (!Uninterruptibles.tryAcquireUninterruptibly(connections, WAIT_MAX)) {
            return false;
        }
        RedisLink link = idle.poll();
        try {
            link = link == null ? RedisLink.open(factory) : link;
            RedisClusterAsyncCommands<String, String> primary = link.primaryOf(bucket.holds());
            String[] keys = {bucket.stock(), bucket.holds()};
            RedisFuture<Boolean> held =
                    primary.eval(Script.TOUCH_HOLD.source, Script.TOUCH_HOLD.output, keys, buyerId, orderId);
            RedisFuture<Long> copies = primary.waitForReplication(wanted, WAIT_MAX.toMillis());
            return redis.await(copies) >= wanted && redis.await(held);
        } catch (RedisException e) {
            throw new StoreUnavailable("Redis", e);
        } finally {
            if (link != null) {
                idle.add(link);
            }
            connections.release();
        }
    }
}
