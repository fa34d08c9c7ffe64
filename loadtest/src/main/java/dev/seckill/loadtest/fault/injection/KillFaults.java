package dev.seckill.loadtest.fault.injection;

import dev.seckill.launcher.stack.LocalStack;
import dev.seckill.loadtest.client.Call;
import dev.seckill.loadtest.store.RedisConnection;
import java.time.Instant;

/** Faults that kill processes with SIGKILL, and restart them once buyers have been affected. */
public final class KillFaults {

    private static final int CLAIMS_DURING_OUTAGE = 25;

    private KillFaults() {}

    /** Kills a process without which no claim can be granted. */
    public static Fault stoppingSales(String name) {
        return context -> stopSales(context, name);
    }

    public static InjectedFault everything(FaultContext context) {
        return stopSales(context, context.stack().names().toArray(String[]::new));
    }

    /** Kills a process that is needed only to write orders, so claims are still accepted and wait in the queue. */
    public static Fault stoppingOrders(String name) {
        return context -> {
            context.stack().kill(name);
            Instant killedAt = Instant.now();
            context.awaitAccepted(CLAIMS_DURING_OUTAGE);
            long accepted = context.claimsSince(killedAt, Call::accepted);
            context.stack().start(name);
            return InjectedFault.overNow("%d claims were accepted while %s was dead", accepted, name);
        };
    }

    /** Kills Kafka and then the seckill service, so the outbox in Redis is the only record of the accepted claims. */
    public static InjectedFault kafkaThenSeckill(FaultContext context) {
        LocalStack stack = context.stack();
        stack.kill("kafka");
        context.awaitAccepted(CLAIMS_DURING_OUTAGE);
        stack.kill("seckill-1");
        long waiting;
        try (RedisConnection redis = RedisConnection.of(stack)) {
            waiting = Outboxes.claimsIn(redis);
        }
        FaultContext.require(waiting >= CLAIMS_DURING_OUTAGE, "only " + waiting + " claims were in the outboxes");
        stack.start("kafka", "seckill-1");
        return InjectedFault.overNow("%d accepted claims were in the outboxes when the service died", waiting);
    }

    private static InjectedFault stopSales(FaultContext context, String... names) {
        context.stack().kill(names);
        Instant killedAt = Instant.now();
        FaultContext.waitUntil(
                "claims failed", () -> context.claimsSince(killedAt, Call::inDoubt) >= CLAIMS_DURING_OUTAGE);
        context.stack().start(names);
        return InjectedFault.overNow(
                "%d claims failed while %s",
                context.claimsSince(killedAt, Call::inDoubt),
                names.length == 1 ? names[0] + " was dead" : "all " + names.length + " processes were dead");
    }
}
