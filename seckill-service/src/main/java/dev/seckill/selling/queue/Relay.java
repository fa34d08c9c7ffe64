package dev.seckill.selling.queue;

import static java.util.Objects.requireNonNull;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.seckill.common.id.Lane;
import dev.seckill.common.id.RandomText;
import dev.seckill.common.loop.Loop;
import dev.seckill.common.loop.Loops;
import dev.seckill.common.problem.StoreUnavailable;
import dev.seckill.selling.redis.Redis;
import dev.seckill.selling.redis.Script;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Carries accepted claims from the outboxes to Kafka. It deletes them only after the ack, so a crash loses none. */
@Component
public class Relay {
    private static final Duration LEASE = Duration.ofSeconds(3);
    private static final int CLAIMS_PER_TAKE = 500;

    /** A pass costs much the same for one claim as for a hundred, so under load it pays to let some collect. */
    private static final Duration COLLECT = Duration.ofMillis(100);

    private final String id = RandomText.mixedCase(16);
    private final Redis redis;
    private final Producer producer;
    private final Map<Lane, Set<String>> waiting = Lane.each(lane -> ConcurrentHashMap.newKeySet());
    private final Map<Lane, Loop> loops;

    private record Batch(String outbox, List<OutboxEntry> entries) {}

    Relay(Redis redis, Producer producer, Loops loops) {
        this.redis = redis;
        this.producer = producer;
        this.loops = Lane.each(lane -> loops.every(Duration.ofSeconds(1), "relay-" + lane.label(), () -> relay(lane))
                .withLastPassOnStop());
    }

    public void hasClaims(Lane lane, String outbox) {
        Set<String> outboxes = requireNonNull(waiting.get(lane));
        if (!outboxes.contains(outbox) && outboxes.add(outbox)) {
            requireNonNull(loops.get(lane)).wake();
        }
    }

    private void relay(Lane lane) {
        Set<String> marked = requireNonNull(waiting.get(lane));
        while (!marked.isEmpty()) {
            List<String> outboxes = List.copyOf(marked);
            outboxes.forEach(marked::remove);
            boolean behind;
            try {
                behind = carry(lane, outboxes, marked);
            } catch (RuntimeException e) {
                marked.addAll(outboxes);
                throw e;
            }
            if (!behind) {
                Uninterruptibles.sleepUninterruptibly(COLLECT);
            }
        }
    }

    /** Marks the outboxes that may hold more, and tells whether one had more than a pass takes. */
    private boolean carry(Lane lane, List<String> outboxes, Set<String> unfinished) {
        List<CompletableFuture<List<Object>>> takes = outboxes.stream()
                .map(outbox -> redis.<List<Object>>send(
                        Script.OUTBOX_TAKE, keys(outbox), List.of(id, LEASE.toMillis(), CLAIMS_PER_TAKE)))
                .toList();

        List<Batch> batches = new ArrayList<>();
        for (int i = 0; i < outboxes.size(); i++) {
            List<Object> reply;
            try {
                reply = redis.await(takes.get(i));
            } catch (StoreUnavailable nodeDown) {
                // The other nodes' claims go on. The backlog's next count brings this outbox back.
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
        producer.send(batches.stream()
                .flatMap(batch -> batch.entries().stream())
                .map(entry -> entry.toMessage(lane))
                .toList());
        redis.forEach(batches, this::delete);
        return batches.stream().anyMatch(batch -> batch.entries().size() == CLAIMS_PER_TAKE);
    }

    private CompletableFuture<Long> delete(Batch batch) {
        return redis.send(
                Script.OUTBOX_DONE,
                keys(batch.outbox()),
                Stream.concat(Stream.of(id), batch.entries().stream().map(OutboxEntry::id))
                        .toList());
    }

    private static List<String> keys(String outbox) {
        return List.of(outbox, outbox + ":lease");
    }
}
