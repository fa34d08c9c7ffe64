package dev.seckill.loadtest.chaos.fault;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.seckill.launcher.LauncherException;
import dev.seckill.launcher.stack.LocalStack;
import dev.seckill.loadtest.audit.Bucket;
import dev.seckill.loadtest.audit.Redis;
import dev.seckill.loadtest.client.Await;
import dev.seckill.loadtest.client.CallFailed;
import dev.seckill.loadtest.client.Crowd;
import dev.seckill.loadtest.client.Lane;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;

/** Catches the seckill service in the middle of a rebuild. */
public final class Rebuilds implements AutoCloseable {

    private static final int ATTEMPTS = 12;
    private static final Duration BEGINS_WITHIN = Duration.ofSeconds(5);

    private final Scene scene;
    private final Redis redis;
    private final Crowd operators = new Crowd();

    /** A rebuild that was stopped, with the number of buckets in each phase. */
    record HalfWay(long epoch, Map<String, Long> phases, boolean ledgerMoved) {
        @Override
        public String toString() {
            String buckets = phases.entrySet().stream()
                    .map(phase -> phase.getValue() + " " + phase.getKey())
                    .collect(joining(", "));
            return "its buckets %s and the ledger %s epoch %d"
                    .formatted(buckets, ledgerMoved ? "in" : "not yet in", epoch);
        }
    }

    Rebuilds(Scene scene) {
        this.scene = scene;
        this.redis = Redis.of(scene.stack());
    }

    public static Strike killHalfWay(Scene scene) {
        LocalStack stack = scene.stack();
        try (var rebuilds = new Rebuilds(scene)) {
            for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
                Optional<HalfWay> halfWay = rebuilds.freezeHalfWay("seckill-1");
                if (halfWay.isPresent()) {
                    stack.kill("seckill-1");
                    stack.start("seckill-1");
                    return Strike.overAt(Instant.now(), "seckill-1 died with %s", halfWay.get());
                }
                stack.thaw("seckill-1");
                rebuilds.awaitOpen();
            }
        }
        throw new LauncherException("No rebuild was caught half-way in " + ATTEMPTS + " attempts.");
    }

    /** Asks for a rebuild and freezes the instance as it runs. Empty if the sale was whole by then. */
    Optional<HalfWay> freezeHalfWay(String name) {
        long before = awaitOpen();
        String key = buckets().getFirst().key();
        // Before the ledger moves to the new epoch, old claims are still granted. After it, they are rejected.
        BooleanSupplier moment = scene.random().nextBoolean()
                ? () -> Long.parseLong(redis.commands().hget(key, "epoch")) > before
                : () -> scene.epoch() > before;
        operators.add(this::askForRebuild);
        Instant deadline = Instant.now().plus(BEGINS_WITHIN);
        while (!moment.getAsBoolean() && Instant.now().isBefore(deadline)) {
            Await.elapse(Duration.ofMillis(1));
        }
        scene.stack().freeze(name);
        List<Bucket> buckets = buckets();
        long epoch = buckets.stream().mapToLong(Bucket::epoch).max().orElseThrow();
        return buckets.stream().allMatch(Bucket::isOpen)
                ? Optional.empty()
                : Optional.of(new HalfWay(
                        epoch,
                        buckets.stream().collect(groupingBy(Bucket::phase, TreeMap::new, counting())),
                        scene.epoch() == epoch));
    }

    /** The epoch in which the sale sells. */
    long awaitOpen() {
        Scene.waitUntil("every bucket was open", () -> buckets().stream().allMatch(Bucket::isOpen));
        return scene.epoch();
    }

    @Override
    public void close() {
        operators.close();
        redis.close();
    }

    private void askForRebuild() {
        try {
            scene.operator().rebuild(scene.sale().id());
        } catch (CallFailed expected) {
            // Whoever took the call may be frozen or dead before it can answer.
        }
    }

    private List<Bucket> buckets() {
        return redis.buckets(Lane.REAL, scene.sale().id());
    }
}
