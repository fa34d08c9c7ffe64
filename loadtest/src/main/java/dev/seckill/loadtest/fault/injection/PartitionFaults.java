package dev.seckill.loadtest.fault.injection;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.seckill.loadtest.client.Await;
import dev.seckill.loadtest.client.Call;
import dev.seckill.loadtest.fault.injection.Network.Damage;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** Faults in the links between the services and the stores of a stack that has one of each. */
public final class PartitionFaults {
    /** This outlasts the services' timeouts and Kafka's sessions. */
    private static final Duration LENGTH = Duration.ofSeconds(10);

    private static final int CLAIMS_BETWEEN = 10;

    private PartitionFaults() {}

    /** Cuts the link in one direction, then in the other, and then in both. */
    public static Fault between(String service, String store) {
        return context -> {
            List<Long> dropped = new ArrayList<>();
            for (Damage damage : List.of(Damage.CANNOT_RECEIVE, Damage.CANNOT_SEND, Damage.CUT)) {
                context.awaitAccepted(CLAIMS_BETWEEN);
                dropped.add(suffer(context, damage, List.of(service), List.of(store), LENGTH));
            }
            return InjectedFault.overNow(
                    "packets dropped: %d to %s, then %d from it, then %d both ways",
                    dropped.get(0), service, dropped.get(1), dropped.get(2));
        };
    }

    public static InjectedFault slowLinks(FaultContext context) {
        Instant start = Instant.now();
        long dropped = suffer(
                context,
                Damage.SLOW,
                List.of("gateway-1", "seckill-1", "order-1"),
                List.of("redis-1", "mysql", "kafka"),
                LENGTH.multipliedBy(2));
        return InjectedFault.overNow(
                "%d packets were dropped, while %d claims were accepted",
                dropped, context.claimsSince(start, Call::accepted));
    }

    /** Damages the links for this long, and returns how many packets were dropped. */
    @CanIgnoreReturnValue
    static long suffer(FaultContext context, Damage damage, List<String> these, List<String> others, Duration length) {
        try (Network.Partition partition = Network.damage(context.stack(), damage, these, others)) {
            Await.elapse(length);
            FaultContext.waitUntil("a packet of " + these + " was dropped", () -> partition.droppedPackets() > 0);
            return partition.droppedPackets();
        }
    }
}
