package dev.seckill.selling.redis;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.stream.Collectors.groupingBy;

import dev.seckill.common.loop.Loop;
import dev.seckill.common.loop.Loops;
import dev.seckill.common.problem.StoreUnavailable;
import dev.seckill.common.redis.BucketKeys;
import io.lettuce.core.RedisException;
import io.lettuce.core.cluster.api.async.RedisClusterAsyncCommands;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.data.redis.connection.lettuce.LettuceConnectionFactory;
import org.springframework.stereotype.Component;

/**
 * Keeps a buyer from hearing of a hold that a failover could still lose, if {@code seckill.wait-for-replicas} asks.
 * WAIT blocks its connection, so this has one of its own, and the holds that collect meanwhile share the next WAIT.
 */
@Component
public class Replicas {
    private static final int WAITING_MAX = 16_384;
    private static final Duration WAIT_MAX = Duration.ofMillis(400);

    /** The round that is under way, and then the hold's own. */
    private static final Duration PATIENCE = Duration.ofSeconds(1);

    private final LettuceConnectionFactory factory;
    private final int wanted;
    private final BlockingQueue<Waiting> waiting = new LinkedBlockingQueue<>(WAITING_MAX);
    private final @Nullable Loop rounds;
    private @Nullable RedisLink link;

    private record Waiting(BucketKeys bucket, String holdName, String orderId, CompletableFuture<Boolean> copied) {}

    Replicas(LettuceConnectionFactory factory, @Value("${seckill.wait-for-replicas:0}") int wanted, Loops loops) {
        checkArgument(wanted >= 0, "seckill.wait-for-replicas must not be negative");
        this.factory = factory;
        this.wanted = wanted;
        this.rounds = wanted == 0 ? null : loops.every(Duration.ofSeconds(1), "replicas", this::round);
    }

    public boolean areAwaited() {
        return rounds != null;
    }

    /** With an empty order id, it asks about the buyer's entry in the line. */
    public boolean have(BucketKeys bucket, String holdName, String orderId) {
        if (rounds == null) {
            return true;
        }
        var hold = new Waiting(bucket, holdName, orderId, new CompletableFuture<>());
        if (!waiting.offer(hold)) {
            return false;
        }
        rounds.wake();
        return hold.copied()
                .completeOnTimeout(false, PATIENCE.toMillis(), MILLISECONDS)
                .join();
    }

    private void round() {
        RedisLink open = link == null ? RedisLink.open(factory) : link;
        link = open;
        while (!waiting.isEmpty()) {
            List<Waiting> holds = new ArrayList<>();
            waiting.drainTo(holds);
            try {
                List<CompletableFuture<?>> answers = new ArrayList<>();
                holds.stream()
                        .collect(groupingBy(hold -> open.primaryOf(hold.bucket().holds())))
                        .forEach((primary, its) -> answers.add(confirm(open, primary, its)));
                StoreUnavailable.await(
                        "Redis", CompletableFuture.allOf(answers.toArray(CompletableFuture[]::new)), PATIENCE);
            } catch (RedisException e) {
                throw new StoreUnavailable("Redis", e);
            } finally {
                holds.forEach(hold -> hold.copied().complete(false));
            }
        }
    }

    /** Never fails, so that a primary which is down does not cost the others their round. */
    private CompletableFuture<?> confirm(RedisLink open, String primary, List<Waiting> holds) {
        return CompletableFuture.supplyAsync(() -> open.at(primary), Thread::startVirtualThread)
                .thenCompose(node -> {
                    List<CompletableFuture<Boolean>> held =
                            holds.stream().map(hold -> touch(node, hold)).toList();
                    return node.waitForReplication(wanted, WAIT_MAX.toMillis())
                            .thenAccept(copies -> IntStream.range(0, holds.size())
                                    .forEach(i -> holds.get(i)
                                            .copied()
                                            .complete(copies >= wanted
                                                    && held.get(i).getNow(false))));
                })
                .exceptionally(unconfirmed -> null);
    }

    private static CompletableFuture<Boolean> touch(RedisClusterAsyncCommands<String, String> node, Waiting hold) {
        String[] keys = {
            hold.bucket().stock(), hold.bucket().holds(), hold.bucket().entries()
        };
        return node.<Boolean>eval(
                        Script.TOUCH_HOLD.source, Script.TOUCH_HOLD.output, keys, hold.holdName(), hold.orderId())
                .toCompletableFuture()
                .exceptionally(moved -> false);
    }
}
