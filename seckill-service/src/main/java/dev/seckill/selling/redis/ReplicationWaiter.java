package dev.seckill.selling.redis;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.stream.Collectors.groupingBy;

import dev.seckill.common.problem.StoreUnavailableException;
import dev.seckill.common.redis.BucketKeys;
import dev.seckill.common.scheduling.BackgroundWorker;
import dev.seckill.common.scheduling.BackgroundWorkers;
import dev.seckill.selling.config.SeckillProperties;
import io.lettuce.core.RedisException;
import io.lettuce.core.ScriptOutputType;
import io.lettuce.core.cluster.api.async.RedisClusterAsyncCommands;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.springframework.data.redis.connection.lettuce.LettuceConnectionFactory;
import org.springframework.stereotype.Component;

/**
 * Delays the reply to a claim until its hold is replicated, if {@code seckill.wait-for-replicas} is set, so that a
 * failover cannot lose a confirmed hold. WAIT blocks its connection, so this class has its own, and the holds that
 * arrive during one WAIT share the next.
 */
@Component
public class ReplicationWaiter {
    private static final int WAITING_MAX = 16_384;
    private static final Duration WAIT_MAX = Duration.ofMillis(400);

    /** This allows for the WAIT that is in progress and then the one that covers the hold. */
    private static final Duration TOTAL_WAIT_MAX = Duration.ofSeconds(1);

    private final LettuceConnectionFactory factory;
    private final int wanted;
    private final BlockingQueue<Waiting> waiting = new LinkedBlockingQueue<>(WAITING_MAX);
    private final @Nullable BackgroundWorker rounds;
    private @Nullable RedisNodeConnection link;

    private record Waiting(BucketKeys bucket, String holdName, String orderId, CompletableFuture<Boolean> copied) {}

    ReplicationWaiter(LettuceConnectionFactory factory, SeckillProperties properties, BackgroundWorkers workers) {
        this.factory = factory;
        this.wanted = properties.waitForReplicas();
        this.rounds = wanted == 0 ? null : workers.add(Duration.ofSeconds(1), "replicas", this::round);
    }

    public boolean areAwaited() {
        return rounds != null;
    }

    /**
     * Waits until the hold is replicated. If the order id is empty, it waits for the buyer's entry in the line instead.
     */
    public boolean awaitReplication(BucketKeys bucket, String holdName, String orderId) {
        if (rounds == null) {
            return true;
        }
        var hold = new Waiting(bucket, holdName, orderId, new CompletableFuture<>());
        if (!waiting.offer(hold)) {
            return false;
        }
        rounds.wake();
        return hold.copied()
                .completeOnTimeout(false, TOTAL_WAIT_MAX.toMillis(), MILLISECONDS)
                .join();
    }

    private void round() {
        RedisNodeConnection open = link == null ? RedisNodeConnection.open(factory) : link;
        link = open;
        while (!waiting.isEmpty()) {
            List<Waiting> holds = new ArrayList<>();
            waiting.drainTo(holds);
            try {
                List<CompletableFuture<?>> answers = new ArrayList<>();
                holds.stream()
                        .collect(groupingBy(hold -> open.primaryOf(hold.bucket().holds())))
                        .forEach((primary, its) -> answers.add(confirm(open, primary, its)));
                StoreUnavailableException.await(
                        "Redis", CompletableFuture.allOf(answers.toArray(CompletableFuture[]::new)), TOTAL_WAIT_MAX);
            } catch (RedisException e) {
                throw new StoreUnavailableException("Redis", e);
            } finally {
                holds.forEach(hold -> hold.copied().complete(false));
            }
        }
    }

    /**
     * Confirms the holds on one primary. The future never fails, so a primary that is down does not affect the others.
     */
    private CompletableFuture<?> confirm(RedisNodeConnection open, String primary, List<Waiting> holds) {
        return CompletableFuture.supplyAsync(() -> open.at(primary), Thread::startVirtualThread)
                .thenCompose(node -> {
                    List<CompletableFuture<Boolean>> held =
                            holds.stream().map(hold -> touch(node, hold)).toList();
                    return node.waitForReplication(wanted, WAIT_MAX.toMillis())
                            .thenAccept(replicaCount -> IntStream.range(0, holds.size())
                                    .forEach(i -> holds.get(i)
                                            .copied()
                                            .complete(replicaCount >= wanted
                                                    && held.get(i).getNow(false))));
                })
                .exceptionally(unconfirmed -> null);
    }

    private static CompletableFuture<Boolean> touch(RedisClusterAsyncCommands<String, String> node, Waiting hold) {
        String[] keys = {
            hold.bucket().stock(), hold.bucket().holds(), hold.bucket().entries()
        };
        return node.<Boolean>eval(
                        LuaScripts.TOUCH_HOLD.getScriptAsString(),
                        ScriptOutputType.BOOLEAN,
                        keys,
                        hold.holdName(),
                        hold.orderId())
                .toCompletableFuture()
                .exceptionally(moved -> false);
    }
}
