package dev.seckill.loadtest.fault.injection;

import dev.seckill.launcher.stack.LocalStack;
import java.time.Duration;
import java.time.Instant;
import java.util.function.BiConsumer;

/** Faults that take away the leading node of a replicated store, and bring it back once buyers are served without it. */
public final class FailoverFaults {

    private FailoverFaults() {}

    public static Fault killLeaderOf(ReplicatedStore store) {
        return context -> failOver(context, store, LocalStack::kill);
    }

    /**
     * A frozen process closes no connection, like a machine that has lost its power or its network. When it resumes, it still
     * believes that it leads.
     */
    public static Fault freezeLeaderOf(ReplicatedStore store) {
        return context -> failOver(context, store, LocalStack::freeze);
    }

    private static InjectedFault failOver(
            FaultContext context, ReplicatedStore store, BiConsumer<LocalStack, String> strike) {
        store.awaitWhole(context);
        String old = store.leader(context).orElseThrow();
        strike.accept(context.stack(), old);
        Instant struckAt = Instant.now();

        Duration untilPaid = context.awaitPurchaseAfter(struckAt);
        FaultContext.waitUntil("another node led", () -> store.leader(context).isPresent());
        String successor = store.leader(context).orElseThrow();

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
