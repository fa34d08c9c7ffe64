package dev.seckill.selling.reconcile;

import dev.seckill.common.feed.SaleSnapshot;
import dev.seckill.common.scheduling.FailureLogger;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Decides when one sale is next reconciled, and at what depth. {@link ReconcileTask} marks busy and unsettled sales as
 * active in turn, which makes them due.
 */
final class ReconcileSchedule {
    /**
     * Checks of the holders are spaced to average this many holders a second, so that they never slow down a large
     * sale.
     */
    private static final int HOLDERS_PER_SECOND = 1000;

    private final FailureLogger failures;
    private final Clock clock;
    private boolean running;
    private boolean active = true;
    private long version;
    private Instant checkedAt = Instant.EPOCH;
    private Instant nextDeadline = Instant.MAX;

    /** The time at which the last check of the holders would have ended at {@link #HOLDERS_PER_SECOND}. */
    private Instant holdersCheckedAt;

    private CounterComparison.@Nullable Totals totals;

    ReconcileSchedule(String name, Clock clock) {
        this.clock = clock;
        this.holdersCheckedAt = clock.instant();
        this.failures = new FailureLogger("Reconciling " + name);
    }

    /** Returns whether the time of the sale's draw or of its end has come since it was last checked. */
    synchronized boolean isPastDeadline() {
        return clock.instant().isAfter(nextDeadline);
    }

    synchronized void markActive() {
        active = true;
    }

    /**
     * Returns the depth of the check that is due, or empty if none is. The caller must run the check and report its
     * result.
     */
    synchronized Optional<Reconciler.Depth> begin(
            long wantedVersion, Duration quietInterval, Duration holdersInterval) {
        Instant now = clock.instant();
        boolean due =
                active || version != wantedVersion || isPastDeadline() || now.isAfter(checkedAt.plus(quietInterval));
        if (running || !due) {
            return Optional.empty();
        }
        running = true;
        active = false;
        return Optional.of(
                now.isAfter(holdersCheckedAt.plus(holdersInterval))
                        ? Reconciler.Depth.HOLDERS
                        : Reconciler.Depth.COUNTERS);
    }

    synchronized void found(Reconciler.Depth depth, Reconciler.Findings findings) {
        failures.recovered();
        running = false;
        checkedAt = clock.instant();
        version = findings.sale().snapshot().version();
        SaleSnapshot sale = findings.sale().snapshot();
        nextDeadline = sale.awaitsDraw()
                ? sale.terms().window().startsAt()
                : Instant.ofEpochMilli(sale.terms().window().lastsUntilMillis());
        CounterComparison.Totals now = findings.totals();
        if (now != null) {
            if (depth == Reconciler.Depth.HOLDERS) {
                holdersCheckedAt =
                        checkedAt.plusSeconds(now.accepted() / HOLDERS_PER_SECOND + now.taken() / HOLDERS_PER_SECOND);
            } else if (!now.agree() && now.equals(totals)) {
                holdersCheckedAt = Instant.EPOCH;
            }
        }
        totals = now;
    }

    /**
     * Records that another instance held the lock. The sale stays due, because that instance may die before it
     * finishes.
     */
    synchronized void skipped() {
        running = false;
        active = true;
    }

    synchronized void failed(Throwable failure) {
        failures.report(failure);
        skipped();
    }
}
