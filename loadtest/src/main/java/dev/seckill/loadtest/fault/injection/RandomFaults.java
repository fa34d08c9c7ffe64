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
import java.util.random.RandomGenerator;

/**
 * Kills or freezes several processes of a stack with {@code --ha}, at overlapping times. No two are of the same kind, because
 * each store and service is promised to survive the loss of only one node.
 */
public final class RandomFaults {

    private static final List<String> KINDS =
            List.of("gateway", "seckill", "order", "redis", "sentinel", "mysql", "kafka");

    private RandomFaults() {}

    /** Each outage starts before the shortest possible one can end, so that all of them overlap. */
    private record Outage(String process, boolean killed, Duration after, Duration length) {

        static Outage of(List<String> candidates, RandomGenerator random) {
            return new Outage(
                    candidates.get(random.nextInt(candidates.size())),
                    random.nextBoolean(),
                    Duration.ofMillis(random.nextInt(2_000)),
                    Duration.ofMillis(random.nextInt(2_000, 12_000)));
        }

        void runOn(LocalStack stack) {
            Await.elapse(after);
            if (killed) {
                stack.kill(process);
            } else {
                stack.freeze(process);
            }
            Await.elapse(length);
            FaultContext.require(
                    stack.status().processes().stream()
                            .anyMatch(each -> each.name().equals(process) && each.state() != ProcessState.RUNNING),
                    process + " was running");
            stack.start(process);
        }

        @Override
        public String toString() {
            return "%s was %s for %s s".formatted(process, killed ? "dead" : "frozen", length.toSeconds());
        }
    }

    public static InjectedFault overlapping(FaultContext context) {
        RandomGenerator random = context.random();
        List<String> kinds = new ArrayList<>(KINDS);
        Collections.shuffle(kinds, random);
        List<Outage> outages = kinds.subList(0, random.nextInt(2, 5)).stream()
                .map(kind -> Outage.of(context.instancesOf(kind), random))
                .toList();

        awaitWholeStores(context);
        Parallel.forEach(outages, outage -> outage.runOn(context.stack()));
        InjectedFault fault = InjectedFault.overNow(
                "%d faults: %s",
                outages.size(), outages.stream().map(Outage::toString).collect(joining(", ")));
        awaitWholeStores(context);
        return fault;
    }

    private static void awaitWholeStores(FaultContext context) {
        for (ReplicatedStore store : ReplicatedStore.values()) {
            store.awaitWhole(context);
        }
    }
}
