package dev.seckill.loadtest.fault.injection;

import dev.seckill.launcher.process.Parallel;
import dev.seckill.launcher.process.ProcessState;
import dev.seckill.launcher.stack.LocalStack;
import dev.seckill.loadtest.client.Await;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Kills, freezes or cuts off processes of a stack with {@code --ha}, at overlapping times. Each store and service suffers several
 * outages in turn, and never two at once, because it is promised to survive the loss of only one node.
 */
public final class RandomFaults {
    private static final List<Target> TARGETS = List.of(
            new Target(List.of("gateway"), null, 4),
            new Target(List.of("seckill"), null, 4),
            new Target(List.of("order"), null, 4),
            new Target(List.of("redis", "sentinel"), ReplicatedStore.REDIS, 3),
            new Target(List.of("kafka"), ReplicatedStore.KAFKA, 3),
            new Target(List.of("mysql"), ReplicatedStore.MYSQL, 2));

    private RandomFaults() {}

    /**
     * A service or a store.
     *
     * @param kinds the kinds of its processes, one of each of which suffers in every turn
     * @param turnsMax fewer for a store, whose nodes take longer to rejoin
     */
    private record Target(List<String> kinds, @Nullable ReplicatedStore store, int turnsMax) {
        List<List<Outage>> drawTurns(FaultContext context) {
            RandomGenerator random = context.random();
            return Stream.generate(() -> kinds.stream()
                            .map(kind -> Outage.of(context.instancesOf(kind), random))
                            .toList())
                    .limit(turnsMax - random.nextInt(2))
                    .toList();
        }

        void suffer(FaultContext context, List<List<Outage>> turns) {
            for (List<Outage> turn : turns) {
                if (store != null) {
                    store.awaitWhole(context);
                }
                Parallel.forEach(turn, outage -> outage.runOn(context));
            }
        }
    }

    /** Something that happens to one process, and is then undone. It throws unless it really happened. */
    private record Harm(String description, Strike strike) {}

    private interface Strike {
        void run(FaultContext context, String process, Duration length);
    }

    private record Outage(String process, Harm harm, Duration after, Duration length) {
        static Outage of(List<String> candidates, RandomGenerator random) {
            List<Harm> harms = harms(Requirement.NAMESPACES.isMet() && random.nextBoolean());
            return new Outage(
                    candidates.get(random.nextInt(candidates.size())),
                    harms.get(random.nextInt(harms.size())),
                    Duration.ofMillis(random.nextInt(2_000)),
                    Duration.ofMillis(random.nextInt(2_000, 12_000)));
        }

        void runOn(FaultContext context) {
            Await.elapse(after);
            harm.strike().run(context, process, length);
            context.stack().start(process);
        }

        @Override
        public String toString() {
            return "%s %s for %s s".formatted(process, harm.description(), length.toSeconds());
        }
    }

    public static InjectedFault overlapping(FaultContext context) {
        Map<Target, List<List<Outage>>> plan = new LinkedHashMap<>();
        TARGETS.forEach(target -> plan.put(target, target.drawTurns(context)));
        ReplicatedStore.awaitAllWhole(context);
        Parallel.forEach(List.copyOf(plan.entrySet()), turns -> turns.getKey().suffer(context, turns.getValue()));
        List<String> outages = plan.values().stream()
                .flatMap(List::stream)
                .flatMap(List::stream)
                .map(Outage::toString)
                .toList();
        InjectedFault fault = InjectedFault.overNow("%d faults: %s", outages.size(), String.join(", ", outages));
        ReplicatedStore.awaitAllWhole(context);
        return fault;
    }

    private static List<Harm> harms(boolean inTheNetwork) {
        return inTheNetwork
                ? Stream.of(Network.Damage.values())
                        .map(damage -> new Harm(damage.description(), toItsLinks(damage)))
                        .toList()
                : List.of(
                        new Harm("was dead", stopping(LocalStack::kill)),
                        new Harm("was frozen", stopping(LocalStack::freeze)));
    }

    private static Strike stopping(BiConsumer<LocalStack, String> stop) {
        return (context, process, length) -> {
            stop.accept(context.stack(), process);
            Await.elapse(length);
            FaultContext.require(
                    context.stack().status().processes().stream()
                            .anyMatch(each -> each.name().equals(process) && each.state() != ProcessState.RUNNING),
                    process + " was running");
        };
    }

    private static Strike toItsLinks(Network.Damage damage) {
        return (context, process, length) -> PartitionFaults.suffer(
                context,
                damage,
                List.of(process),
                context.stack().names().stream()
                        .filter(other -> !other.equals(process))
                        .toList(),
                length);
    }
}
