package dev.seckill.selling.redis;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.stream.Collectors.groupingBy;

import com.google.common.base.Suppliers;
import com.google.common.base.Throwables;
import dev.seckill.common.problem.StoreUnavailableException;
import dev.seckill.common.redis.BucketKeys;
import dev.seckill.common.redis.RedisFailoverHandler;
import dev.seckill.common.scheduling.BackgroundWorker;
import dev.seckill.common.scheduling.BackgroundWorkers;
import dev.seckill.selling.config.SeckillProperties;
import io.lettuce.core.RedisException;
import io.lettuce.core.ScriptOutputType;
import io.lettuce.core.cluster.api.async.RedisClusterAsyncCommands;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.springframework.data.redis.connection.lettuce.LettuceConnectionFactory;
import org.springframework.data.redis.core.script.RedisScript;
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

    private final int wanted;
    private final int presumed;
    private final BlockingQueue<Waiting> waiting = new LinkedBlockingQueue<>(WAITING_MAX);
    private final @Nullable BackgroundWorker rounds;
    private final Supplier<RedisNodeConnection> link;
    private final Map<String, ReplicaQuorum> quorums = new ConcurrentHashMap<>();
    private final Clock clock;

    /** A script that makes a write and answers true, if its node has the data that is to be confirmed. */
    public record Touch(RedisScript<Boolean> script, List<String> keys, List<String> arguments) {}

    private record Waiting(Touch touch, CompletableFuture<Boolean> copied) {
        Waiting(Touch touch) {
            this(touch, new CompletableFuture<>());
        }
    }

    ReplicationWaiter(
            LettuceConnectionFactory factory, SeckillProperties properties, BackgroundWorkers workers, Clock clock) {
        this.clock = clock;
        this.link = Suppliers.memoize(() -> RedisNodeConnection.open(factory));
        this.wanted = properties.waitForReplicas();
        // A service that starts during a Sentinel's failover has never seen the replica that is promoted.
        this.presumed = factory.isRedisSentinelAware() ? wanted + 1 : wanted;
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
        var hold = new Waiting(new Touch(
                LuaScripts.TOUCH_HOLD,
                List.of(bucket.stock(), bucket.holds(), bucket.entries()),
                List.of(holdName, orderId)));
        if (!waiting.offer(hold)) {
            return false;
        }
        rounds.wake();
        return hold.copied()
                .completeOnTimeout(false, TOTAL_WAIT_MAX.toMillis(), MILLISECONDS)
                .join();
    }

    /** Returns the items that are replicated. It runs on the caller's thread, so it works while the service stops too. */
    public <T> List<T> replicatedAmong(List<T> items, Function<T, Touch> touchOf) {
        if (rounds == null || items.isEmpty()) {
            return items;
        }
        List<Waiting> all = items.stream().map(touchOf).map(Waiting::new).toList();
        confirmAll(all);
        return IntStream.range(0, items.size())
                .filter(i -> all.get(i).copied().join())
                .mapToObj(items::get)
                .toList();
    }

    private void round() {
        // The connection is opened ahead of the first claim, which could not wait for it.
        RedisNodeConnection open = link.get();
        if (waiting.isEmpty()) {
            // The replicas are counted while nothing sells too, so that a loss is long past when a sale opens.
            open.primaries().forEach(primary -> {
                var unused = confirm(open, primary, List.of());
            });
        }
        while (!waiting.isEmpty()) {
            List<Waiting> holds = new ArrayList<>();
            waiting.drainTo(holds);
            confirmAll(holds);
        }
    }

    /** Completes each of the futures, with false if its primary does not answer in time. */
    private void confirmAll(List<Waiting> holds) {
        try {
            RedisNodeConnection open = link.get();
            List<CompletableFuture<?>> answers = new ArrayList<>();
            holds.stream()
                    .collect(groupingBy(
                            hold -> open.primaryOf(hold.touch().keys().getFirst())))
                    .forEach((primary, its) -> answers.add(confirm(open, primary, its)));
            CompletableFuture.allOf(answers.toArray(CompletableFuture[]::new))
                    .thenApply(done -> true)
                    .completeOnTimeout(false, TOTAL_WAIT_MAX.toMillis(), MILLISECONDS)
                    .join();
        } catch (RedisException e) {
            throw new StoreUnavailableException("Redis", e);
        } finally {
            holds.forEach(hold -> hold.copied().complete(false));
        }
    }

    /**
     * Confirms the holds on one primary. The future never fails, so a primary that is down does not affect the others.
     */
    private CompletableFuture<?> confirm(RedisNodeConnection open, String primary, List<Waiting> holds) {
        return CompletableFuture.supplyAsync(() -> open.at(primary), Thread::startVirtualThread)
                .thenCompose(node -> {
                    Supplier<?> reconnectOnce = Suppliers.memoize(node::quit);
                    List<CompletableFuture<Boolean>> held = holds.stream()
                            .map(hold -> touch(node, hold, reconnectOnce))
                            .toList();
                    ReplicaQuorum quorum =
                            quorums.computeIfAbsent(primary, first -> new ReplicaQuorum(wanted, presumed));
                    return node.waitForReplication(quorum.toWaitFor(), WAIT_MAX.toMillis())
                            .thenCombine(
                                    node.info("replication"),
                                    (confirmations, info) ->
                                            quorum.isReached(confirmations, info, !holds.isEmpty(), clock.instant()))
                            .thenAccept(isSafe -> IntStream.range(0, holds.size())
                                    .forEach(i -> holds.get(i)
                                            .copied()
                                            .complete(isSafe && held.get(i).getNow(false))));
                })
                .exceptionally(unconfirmed -> null);
    }

    private static CompletableFuture<Boolean> touch(
            RedisClusterAsyncCommands<String, String> node, Waiting hold, Supplier<?> reconnect) {
        Touch touch = hold.touch();
        return node.<Boolean>eval(
                        touch.script().getScriptAsString(),
                        ScriptOutputType.BOOLEAN,
                        touch.keys().toArray(String[]::new),
                        touch.arguments().toArray(String[]::new))
                .toCompletableFuture()
                .exceptionally(failure -> {
                    if (RedisFailoverHandler.isRefusal(
                            Throwables.getRootCause(failure).getMessage())) {
                        // On this connection a refusal often shares its packet with the reply to a WAIT, so the handler
                        // misses it.
                        var unused = reconnect.get();
                    }
                    return false;
                });
    }
}
