package dev.seckill.loadtest.fault.injection;

import dev.seckill.launcher.LauncherException;
import dev.seckill.launcher.process.Loopback;
import dev.seckill.launcher.stack.LocalStack;
import dev.seckill.loadtest.client.Await;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** Faults that take away the leading node of a replicated store, and bring it back once buyers are served without it. */
public final class FailoverFaults {

    private static final Duration TAKEOVER_MAX = Duration.ofSeconds(60);
    private static final String IDLE_TOPIC = "seckill.shadow.claims-0";

    private FailoverFaults() {}

    /** Kills every process of the stack in turn. Each stays dead until a new buyer has claimed and paid without it. */
    public static InjectedFault killEach(FaultContext context) {
        List<String> times = new ArrayList<>();
        for (String process : context.stack().names()) {
            ReplicatedStore.awaitAllWhole(context);
            context.stack().kill(process);
            Duration untilPaid = context.awaitPurchaseAfter(Instant.now());
            times.add(String.format(Locale.ROOT, "%s %.1f s", process, untilPaid.toMillis() / 1000.0));
            context.stack().start(process);
        }
        ReplicatedStore.awaitAllWhole(context);
        return InjectedFault.overNow(
                "from each kill until a new buyer had claimed and paid: %s", String.join(", ", times));
    }

    public static Fault killLeaderOf(ReplicatedStore store) {
        return context -> stopLeader(context, store, LocalStack::kill);
    }

    /**
     * A frozen process closes no connection, like a machine that has lost its power or its network. When it resumes, it still
     * believes that it leads.
     */
    public static Fault freezeLeaderOf(ReplicatedStore store) {
        return context -> stopLeader(context, store, LocalStack::freeze);
    }

    /**
     * Cuts the leader off from the store's other nodes. The services can still reach it, so for a time two nodes believe
     * that they lead.
     */
    public static Fault cutOffLeaderOf(ReplicatedStore store, Network.Damage damage) {
        return context -> failOver(
                context,
                store,
                old -> Network.damage(context.stack(), damage, List.of(old), peersOf(old, store, context))::close);
    }

    /**
     * Cuts off a broker that leads every partition, as it may after the others have been restarted. The services then have no
     * connection to a broker that could tell them of its replacement.
     */
    public static InjectedFault cutOffOnlyKafkaLeader(FaultContext context) {
        ReplicatedStore store = ReplicatedStore.KAFKA;
        store.awaitWhole(context);
        try (KafkaAdmin kafka = new KafkaAdmin(context.stack())) {
            int broker = kafka.claimsPartitionOf(context.sale()).leader().id();
            FaultContext.waitUntil("one broker led every partition", () -> kafka.moveLeadersTo(broker));
        }
        String leader = store.leader(context).orElseThrow();
        for (String node : peersOf(leader, store, context)) {
            context.stack().stop(node);
            context.stack().start(node);
            store.awaitWhole(context);
        }
        return failOver(context, store, old -> {
            List<String> peers = peersOf(old, store, context);
            var cut = Network.damage(context.stack(), Network.Damage.CUT, List.of(old), peers);
            return () -> {
                awaitIdleConsumer(context, peers.getFirst());
                cut.close();
            };
        });
    }

    /** A consumer with nothing to commit sees no error from the broker that is cut off, so it is the last to leave it. */
    private static void awaitIdleConsumer(FaultContext context, String soundBroker) {
        try (KafkaAdmin kafka = new KafkaAdmin(Loopback.address(context.stack().port(soundBroker)))) {
            kafka.send(IDLE_TOPIC, "", List.of(new byte[0]));
            FaultContext.waitUntil(
                    "an idle consumer had found the new leader",
                    () -> kafka.messagesRead(IDLE_TOPIC) == kafka.messagesIn(IDLE_TOPIC));
        }
    }

    private static List<String> peersOf(String node, ReplicatedStore store, FaultContext context) {
        return store.nodes(context).stream().filter(peer -> !peer.equals(node)).toList();
    }

    private static InjectedFault stopLeader(
            FaultContext context, ReplicatedStore store, BiConsumer<LocalStack, String> stop) {
        return failOver(context, store, old -> {
            stop.accept(context.stack(), old);
            return () -> {};
        });
    }

    /** The strike returns what undoes it, apart from starting the node. */
    private static InjectedFault failOver(
            FaultContext context, ReplicatedStore store, Function<String, Runnable> strike) {
        store.awaitWhole(context);
        String old = store.leader(context).orElseThrow();
        Runnable undo = strike.apply(old);
        Instant struckAt = Instant.now();
        String successor = Await.value(TAKEOVER_MAX, () -> store.leader(context).filter(node -> !node.equals(old)))
                .orElseThrow(() -> new LauncherException("No node took over from " + old + "."));
        Duration untilPaid = context.awaitPurchaseAfter(struckAt);
        undo.run();
        context.stack().start(old);
        store.awaitWhole(context);
        return InjectedFault.overAt(
                struckAt,
                "%s took over from %s, which then rejoined; a new buyer had claimed and paid %.1f s after the fault",
                successor,
                old,
                untilPaid.toMillis() / 1000.0);
    }
}
