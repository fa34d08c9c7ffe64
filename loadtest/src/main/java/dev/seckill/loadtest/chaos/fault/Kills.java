package dev.seckill.loadtest.chaos.fault;

import dev.seckill.launcher.stack.LocalStack;
import dev.seckill.loadtest.audit.Redis;
import dev.seckill.loadtest.client.Call;
import java.time.Instant;

/** {@code kill -9}, and a restart once buyers have met the outage. */
public final class Kills {

    private static final int CLAIMS_DURING_OUTAGE = 25;

    private Kills() {}

    /** A process without which no claim can be granted. */
    public static Fault stoppingSales(String name) {
        return scene -> stopSales(scene, name);
    }

    public static Strike everything(Scene scene) {
        return stopSales(scene, scene.stack().names().toArray(String[]::new));
    }

    /** A process behind the queue: claims are accepted without it, and wait. */
    public static Fault stoppingOrders(String name) {
        return scene -> {
            scene.stack().kill(name);
            Instant killedAt = Instant.now();
            scene.awaitAccepted(CLAIMS_DURING_OUTAGE);
            long accepted = scene.claimsSince(killedAt, Call::accepted);
            scene.stack().start(name);
            return Strike.overAt(Instant.now(), "%d claims were accepted while %s was dead", accepted, name);
        };
    }

    /** The outbox is then the only record of the accepted claims. */
    public static Strike kafkaThenSeckill(Scene scene) {
        LocalStack stack = scene.stack();
        stack.kill("kafka");
        scene.awaitAccepted(CLAIMS_DURING_OUTAGE);
        stack.kill("seckill-1");
        long waiting;
        try (Redis redis = Redis.of(stack)) {
            waiting = Outboxes.claimsIn(redis);
        }
        Scene.require(waiting >= CLAIMS_DURING_OUTAGE, "only " + waiting + " claims were in the outboxes");
        stack.start("kafka", "seckill-1");
        return Strike.overAt(Instant.now(), "%d accepted claims were in the outboxes when the service died", waiting);
    }

    private static Strike stopSales(Scene scene, String... names) {
        scene.stack().kill(names);
        Instant killedAt = Instant.now();
        Scene.waitUntil("claims failed", () -> scene.claimsSince(killedAt, Call::inDoubt) >= CLAIMS_DURING_OUTAGE);
        scene.stack().start(names);
        return Strike.overAt(
                Instant.now(),
                "%d claims failed while %s",
                scene.claimsSince(killedAt, Call::inDoubt),
                names.length == 1 ? names[0] + " was dead" : "all " + names.length + " processes were dead");
    }
}
