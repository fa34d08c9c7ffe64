package dev.seckill.loadtest.fault.injection;

import static java.util.stream.Collectors.toMap;

import dev.seckill.launcher.LauncherException;
import dev.seckill.launcher.stack.LocalStack;
import dev.seckill.loadtest.client.Await;
import dev.seckill.loadtest.store.RedisConnection;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Faults that suspend an instance with SIGSTOP until its lease expires and a second instance takes over. There is no
 * way to ask which instance holds a lease, so the instances are frozen in turn until the holder is found.
 */
public final class FreezeFaults {

    private static final int ATTEMPTS = 12;

    /** A running relay renews or releases its lease well within this time. */
    private static final Duration RELAY_ROUND = Duration.ofMillis(1_200);

    private static final Duration CONSUMER_ROUND = Duration.ofMillis(1_500);
    private static final Duration CONSUMER_SESSION_MAX = Duration.ofSeconds(15);
    private static final Duration TAKEOVER = Duration.ofSeconds(3);

    private FreezeFaults() {}

    public static InjectedFault relay(FaultContext context) {
        try (RedisConnection redis = RedisConnection.of(context.stack())) {
            return inTurn(context, "seckill", name -> freezeRelay(context, redis, name));
        }
    }

    public static InjectedFault consumer(FaultContext context) {
        try (KafkaAdmin kafka = new KafkaAdmin(context.stack())) {
            return inTurn(context, "order", name -> freezeConsumer(context, kafka, name));
        }
    }

    public static InjectedFault rebuilder(FaultContext context) {
        try (var rebuilds = new RebuildFaults(context)) {
            return inTurn(
                    context,
                    "seckill",
                    name -> rebuilds.freezeHalfWay(name).flatMap(halfWay -> {
                        long epoch = rebuilds.awaitOpen();
                        return epoch == halfWay.epoch()
                                ? Optional.empty()
                                : Optional.of("%s froze with %s; the other instance rebuilt in epoch %d"
                                        .formatted(name, halfWay, epoch));
                    }));
        }
    }

    /** Tries the instances in turn. An attempt may leave one frozen, and returns a proof if it held the lease. */
    private static InjectedFault inTurn(
            FaultContext context, String service, Function<String, Optional<String>> attempt) {
        List<String> instances = context.instancesOf(service);
        int first = context.random().nextInt(instances.size());
        for (int turn = first; turn < first + ATTEMPTS; turn++) {
            String name = instances.get(turn % instances.size());
            Optional<String> proof = attempt.apply(name);
            context.stack().thaw(name);
            if (proof.isPresent()) {
                return new InjectedFault(Instant.now(), proof.get());
            }
            context.awaitAccepted(5);
        }
        throw new LauncherException("No instance was caught with the lease in " + ATTEMPTS + " attempts.");
    }

    /** A relay holds its lease only while it waits for Kafka, so Kafka is frozen briefly to extend that time. */
    private static Optional<String> freezeRelay(FaultContext context, RedisConnection redis, String name) {
        LocalStack stack = context.stack();
        stack.freeze("kafka");
        context.awaitAnswered(10);
        stack.freeze(name);
        stack.thaw("kafka");
        Map<String, Long> expiries =
                Outboxes.leases(redis).stream().collect(toMap(lease -> lease, redis.commands()::pexpiretime));
        Await.elapse(RELAY_ROUND);
        expiries.entrySet()
                .removeIf(lease -> lease.getValue() < 0
                        || !lease.getValue().equals(redis.commands().pexpiretime(lease.getKey())));
        if (expiries.isEmpty()) {
            return Optional.empty();
        }
        List<String> outboxes =
                expiries.keySet().stream().map(Outboxes::leasedBy).toList();
        Map<String, String> oldest =
                outboxes.stream().collect(toMap(outbox -> outbox, outbox -> Outboxes.oldestEntry(redis, outbox)));
        FaultContext.waitUntil(
                "the other relay took over",
                () -> outboxes.stream()
                        .noneMatch(outbox -> Outboxes.oldestEntry(redis, outbox).equals(oldest.get(outbox))));
        return Optional.of("%s froze with the lease of %d outboxes; the other relay sent their claims"
                .formatted(name, outboxes.size()));
    }

    private static Optional<String> freezeConsumer(FaultContext context, KafkaAdmin kafka, String name) {
        String topic = KafkaAdmin.claimsOf(context.sale());
        Supplier<Optional<String>> reader =
                () -> kafka.readerOf(topic, context.sale().id());
        FaultContext.waitUntil(
                "both consumers had joined",
                () -> kafka.members(topic).size() > 1 && reader.get().isPresent());
        Optional<String> before = reader.get();
        context.stack().freeze(name);
        long atFreeze = context.ordersWritten();
        if (Await.until(CONSUMER_ROUND, () -> context.ordersWritten() > atFreeze + 10)
                || !Await.until(
                        CONSUMER_SESSION_MAX,
                        () -> reader.get()
                                .filter(now -> !before.equals(Optional.of(now)))
                                .isPresent())) {
            return Optional.empty();
        }
        long atTakeover = context.ordersWritten();
        boolean flowing = Await.until(
                TAKEOVER, () -> context.ordersWritten() > atFreeze + 10 || context.ordersWritten() > atTakeover);
        return Optional.of("%s froze with the sale's partition; Kafka gave it to the other consumer, which %s"
                .formatted(name, flowing ? "wrote on" : "had to wait for the frozen one"));
    }
}
