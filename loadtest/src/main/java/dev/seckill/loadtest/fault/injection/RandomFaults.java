package dev.seckill.loadtest.fault.injection;

import static java.util.stream.Collectors.joining;

import dev.seckill.launcher.process.Parallel;
import dev.seckill.launcher.process.ProcessState;
import dev.seckill.launcher.stack.LocalStack;
import dev.seckill.loadtest.client.Await;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;

/**
 * Kills, freezes or cuts off several processes of a stack with {@code --ha}, at overlapping times. No two are of the same kind, because
 * each store and service is promised to survive the loss of only one node.
 */
public final class RandomFaults {

    private static final List<String> KINDS =
            List.of("gateway", "seckill", "order", "redis", "sentinel", "mysql", "kafka");

    private RandomFaults() {}

    /** Something that happens to one process, and is then undone. It throws unless it really happened. */
    private record Harm(String description, Strike strike) {}

    private interface Strike {
        void run(FaultContext context, String process, Duration length);
    }

    /** Each outage starts before the shortest possible one can end, so that all of them overlap. */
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
        RandomGenerator random = context.random();
        List<String> kinds = new ArrayList<>(KINDS);
        Collections.shuffle(kinds, random);
        List<Outage> outages = kinds.subList(0, random.nextInt(3, KINDS.size() + 1)).stream()
                .map(kind -> Outage.of(context.instancesOf(kind), random))
                .toList();

        awaitWholeStores(context);
        Parallel.forEach(outages, outage -> outage.runOn(context));
        InjectedFault fault = InjectedFault.overNow(
                "%d faults: %s",
                outages.size(), outages.stream().map(Outage::toString).collect(joining(", ")));
        awaitWholeStores(context);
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

    private static void awaitWholeStores(FaultContext context) {
        for (ReplicatedStore store : ReplicatedStore.values()) {
            store.awaitWhole(context);
        }
    }
}
