package dev.seckill.loadtest.chaos.fault;

import static java.util.stream.Collectors.toMap;

import dev.seckill.launcher.LauncherException;
import dev.seckill.launcher.stack.LocalStack;
import dev.seckill.loadtest.audit.Redis;
import dev.seckill.loadtest.client.Await;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * SIGSTOP past a lease, with a second instance standing by. Nothing outside a process says whether it has the lease, so
 * the instances are frozen in turn until one is caught with it.
 */
public final class Freezes {

    private static final int ATTEMPTS = 12;

    /** A relay that runs renews or returns its lease well within this time. */
    private static final Duration RELAY_ROUND = Duration.ofMillis(1_200);

    private static final Duration CONSUMER_ROUND = Duration.ofMillis(1_500);
    private static final Duration CONSUMER_SESSION_MAX = Duration.ofSeconds(15);
    private static final Duration TAKEOVER = Duration.ofSeconds(3);

    private Freezes() {}

    public static Strike relay(Scene scene) {
        try (Redis redis = Redis.of(scene.stack())) {
            return inTurn(scene, "seckill", name -> freezeRelay(scene, redis, name));
        }
    }

    public static Strike consumer(Scene scene) {
        try (Kafka kafka = new Kafka(scene.stack())) {
            return inTurn(scene, "order", name -> freezeConsumer(scene, kafka, name));
        }
    }

    public static Strike rebuilder(Scene scene) {
        try (var rebuilds = new Rebuilds(scene)) {
            return inTurn(
                    scene,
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

    /** The attempt may leave the instance frozen. It returns its proof if that one had the lease. */
    private static Strike inTurn(Scene scene, String service, Function<String, Optional<String>> attempt) {
        List<String> instances = scene.instancesOf(service);
        int first = scene.random().nextInt(instances.size());
        for (int turn = first; turn < first + ATTEMPTS; turn++) {
            String name = instances.get(turn % instances.size());
            Optional<String> proof = attempt.apply(name);
            scene.stack().thaw(name);
            if (proof.isPresent()) {
                return new Strike(Instant.now(), proof.get());
            }
            scene.awaitAccepted(5);
        }
        throw new LauncherException("No instance was caught with the lease in " + ATTEMPTS + " attempts.");
    }

    /** A relay has its lease only while it waits for Kafka, so Kafka stalls for that moment. */
    private static Optional<String> freezeRelay(Scene scene, Redis redis, String name) {
        LocalStack stack = scene.stack();
        stack.freeze("kafka");
        scene.awaitAnswered(10);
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
        Scene.waitUntil(
                "the other relay took over",
                () -> outboxes.stream()
                        .noneMatch(outbox -> Outboxes.oldestEntry(redis, outbox).equals(oldest.get(outbox))));
        return Optional.of("%s froze with the lease of %d outboxes; the other relay sent their claims"
                .formatted(name, outboxes.size()));
    }

    private static Optional<String> freezeConsumer(Scene scene, Kafka kafka, String name) {
        String topic = Kafka.claimsOf(scene.sale());
        Supplier<Optional<String>> reader =
                () -> kafka.readerOf(topic, scene.sale().id());
        Scene.waitUntil(
                "both consumers had joined",
                () -> kafka.members(topic).size() > 1 && reader.get().isPresent());
        Optional<String> before = reader.get();
        scene.stack().freeze(name);
        long atFreeze = scene.ordersWritten();
        if (Await.until(CONSUMER_ROUND, () -> scene.ordersWritten() > atFreeze + 10)
                || !Await.until(
                        CONSUMER_SESSION_MAX,
                        () -> reader.get()
                                .filter(now -> !before.equals(Optional.of(now)))
                                .isPresent())) {
            return Optional.empty();
        }
        long atTakeover = scene.ordersWritten();
        boolean flowing = Await.until(
                TAKEOVER, () -> scene.ordersWritten() > atFreeze + 10 || scene.ordersWritten() > atTakeover);
        return Optional.of("%s froze with the sale's partition; Kafka gave it to the other consumer, which %s"
                .formatted(name, flowing ? "wrote on" : "had to wait for the frozen one"));
    }
}
