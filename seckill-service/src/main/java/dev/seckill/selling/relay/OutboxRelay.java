package dev.seckill.selling.relay;

import static java.util.Objects.requireNonNull;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.seckill.common.id.Lane;
import dev.seckill.common.id.RandomText;
import dev.seckill.common.problem.StoreUnavailableException;
import dev.seckill.common.scheduling.BackgroundWorker;
import dev.seckill.common.scheduling.BackgroundWorkers;
import dev.seckill.common.trace.TracedBatch;
import dev.seckill.common.trace.Tracing;
import dev.seckill.kafka.KafkaPublisher;
import dev.seckill.selling.redis.LuaScripts;
import dev.seckill.selling.redis.RedisExecutor;
import dev.seckill.selling.redis.ReplicationWaiter;
import io.opentelemetry.api.trace.SpanKind;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Relays accepted claims from the outboxes to Kafka. It deletes them only after Kafka's ack, so a crash loses none. */
@Component
public class OutboxRelay {
    private static final Duration LEASE = Duration.ofSeconds(3);
    private static final int CLAIMS_PER_TAKE = 500;

    /**
     * A pass costs about the same for one claim as for a hundred, so under load the relay waits for claims to
     * accumulate.
     */
    private static final Duration COLLECT = Duration.ofMillis(100);

    private final String id = RandomText.mixedCase(16);
    private final RedisExecutor redis;
    private final KafkaPublisher publisher;
    private final ReplicationWaiter replicas;
    private final Tracing tracing;
    private final Map<Lane, Set<String>> waiting = Lane.each(lane -> ConcurrentHashMap.newKeySet());
    private final Map<Lane, BackgroundWorker> workers;

    private record Batch(String outbox, List<OutboxEntry> entries) {}

    OutboxRelay(
            RedisExecutor redis,
            KafkaPublisher publisher,
            ReplicationWaiter replicas,
            Tracing tracing,
            BackgroundWorkers workers) {
        this.tracing = tracing;
        this.replicas = replicas;
        this.redis = redis;
        this.publisher = publisher;
        this.workers = Lane.each(lane -> workers.add(Duration.ofSeconds(1), "relay-" + lane.label(), () -> relay(lane))
                .withFinalRunOnStop());
    }

    public void hasClaims(Lane lane, String outbox) {
        Set<String> outboxes = requireNonNull(waiting.get(lane));
        if (!outboxes.contains(outbox) && outboxes.add(outbox)) {
            requireNonNull(workers.get(lane)).wake();
        }
    }

    private void relay(Lane lane) {
        Set<String> marked = requireNonNull(waiting.get(lane));
        while (!marked.isEmpty()) {
            List<String> outboxes = List.copyOf(marked);
            outboxes.forEach(marked::remove);
            boolean behind;
            try {
                behind = relayOnce(lane, outboxes, marked);
            } catch (RuntimeException e) {
                marked.addAll(outboxes);
                throw e;
            }
            if (!behind) {
                Uninterruptibles.sleepUninterruptibly(COLLECT);
            }
        }
    }

    /**
     * Relays one batch from each outbox, and adds those that may hold more to {@code unfinished}. Returns whether any
     * outbox filled its batch.
     */
    private boolean relayOnce(Lane lane, List<String> outboxes, Set<String> unfinished) {
        List<CompletableFuture<List<Object>>> takes = outboxes.stream()
                .map(outbox -> redis.send(
                        LuaScripts.OUTBOX_TAKE, keys(outbox), List.of(id, LEASE.toMillis(), CLAIMS_PER_TAKE)))
                .toList();

        List<Batch> batches = new ArrayList<>();
        for (int i = 0; i < outboxes.size(); i++) {
            List<Object> reply;
            try {
                reply = redis.await(takes.get(i));
            } catch (StoreUnavailableException nodeDown) {
                // The other nodes' claims are still relayed. The next count of the backlog schedules this outbox again.
                continue;
            }
            boolean busy = reply.equals(List.of("BUSY"));
            if (busy || reply.size() == CLAIMS_PER_TAKE) {
                unfinished.add(outboxes.get(i));
            }
            if (!busy && !reply.isEmpty()) {
                batches.add(new Batch(
                        outboxes.get(i), reply.stream().map(OutboxEntry::read).toList()));
            }
        }
        // A claim that a failover can still undo must not reach the ledger. It would take units there that the
        // new primary then grants again, and that second claim would be rejected after its 202.
        List<Batch> replicated = replicas.replicatedAmong(batches, OutboxRelay::touchOf);
        if (replicated.size() < batches.size()) {
            batches.forEach(batch -> unfinished.add(batch.outbox()));
        }
        TracedBatch traced = tracing.batch("publish the claim", SpanKind.PRODUCER);
        publisher.send(replicated.stream()
                .flatMap(batch -> batch.entries().stream())
                .map(entry -> entry.toMessage(lane, traced.add(entry.trace())))
                .toList());
        traced.end();
        redis.forEach(replicated, this::delete);
        return replicated.stream().anyMatch(batch -> batch.entries().size() == CLAIMS_PER_TAKE);
    }

    /** Replication keeps the order of writes, so a replica that has a batch's last entry has all of them. */
    private static ReplicationWaiter.Touch touchOf(Batch batch) {
        OutboxEntry last = batch.entries().getLast();
        return new ReplicationWaiter.Touch(
                LuaScripts.TOUCH_OUTBOX,
                keys(batch.outbox()),
                List.of(last.id(), last.orderId(), Long.toString(LEASE.toMillis())));
    }

    private CompletableFuture<Long> delete(Batch batch) {
        return redis.send(
                LuaScripts.OUTBOX_DONE,
                keys(batch.outbox()),
                Stream.concat(Stream.of(id), batch.entries().stream().map(OutboxEntry::id))
                        .toList());
    }

    private static List<String> keys(String outbox) {
        return List.of(outbox, outbox + ":lease");
    }
}
