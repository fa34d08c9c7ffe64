package dev.seckill.loadtest.fault.injection;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.seckill.launcher.LauncherException;
import dev.seckill.launcher.process.Poll;
import dev.seckill.launcher.stack.LocalStack;
import dev.seckill.loadtest.client.BackgroundTasks;
import dev.seckill.loadtest.client.CallFailedException;
import dev.seckill.loadtest.client.Lane;
import dev.seckill.loadtest.store.Bucket;
import dev.seckill.loadtest.store.RedisConnection;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;

/** Faults that interrupt the seckill service in the middle of a rebuild. */
public final class RebuildFaults implements AutoCloseable {

    private static final int ATTEMPTS = 12;
    private static final Duration BEGINS_WITHIN = Duration.ofSeconds(5);

    private final FaultContext context;
    private final RedisConnection redis;
    private final BackgroundTasks operators = new BackgroundTasks();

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

    RebuildFaults(FaultContext context) {
        this.context = context;
        this.redis = RedisConnection.of(context.stack());
    }

    public static InjectedFault killHalfWay(FaultContext context) {
        LocalStack stack = context.stack();
        try (var rebuilds = new RebuildFaults(context)) {
            for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
                Optional<HalfWay> halfWay = rebuilds.freezeHalfWay("seckill-1");
                if (halfWay.isPresent()) {
                    stack.kill("seckill-1");
                    stack.start("seckill-1");
                    return InjectedFault.overNow("seckill-1 died with %s", halfWay.get());
                }
                stack.thaw("seckill-1");
                rebuilds.awaitOpen();
            }
        }
        throw new LauncherException("No rebuild was caught half-way in " + ATTEMPTS + " attempts.");
    }

    /** Requests a rebuild and freezes the instance during it. Returns nothing if the rebuild had already finished. */
    Optional<HalfWay> freezeHalfWay(String name) {
        long before = awaitOpen();
        String key = buckets().getFirst().key();
        // Before the ledger moves to the new epoch, old claims are still granted. After it, they are rejected.
        BooleanSupplier moment = context.random().nextBoolean()
                ? () -> Long.parseLong(redis.commands().hget(key, "epoch")) > before
                : () -> context.epoch() > before;
        operators.add(this::askForRebuild);
        Poll.until(BEGINS_WITHIN, Duration.ofMillis(1), moment);
        context.stack().freeze(name);
        List<Bucket> buckets = buckets();
        long epoch = buckets.stream().mapToLong(Bucket::epoch).max().orElseThrow();
        return buckets.stream().allMatch(Bucket::isOpen)
                ? Optional.empty()
                : Optional.of(new HalfWay(
                        epoch,
                        buckets.stream().collect(groupingBy(Bucket::phase, TreeMap::new, counting())),
                        context.epoch() == epoch));
    }

    /** Waits until every bucket is open, and returns the sale's epoch. */
    long awaitOpen() {
        FaultContext.waitUntil("every bucket was open", () -> buckets().stream().allMatch(Bucket::isOpen));
        return context.epoch();
    }

    @Override
    public void close() {
        operators.close();
        redis.close();
    }

    private void askForRebuild() {
        try {
            context.operator().rebuild(context.sale().id());
        } catch (CallFailedException expected) {
            // The instance that took the call may have been frozen or killed before it could answer.
        }
    }

    private List<Bucket> buckets() {
        return redis.buckets(Lane.REAL, context.sale().id());
    }
}
