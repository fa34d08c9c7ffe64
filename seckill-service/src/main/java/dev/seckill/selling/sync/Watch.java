package dev.seckill.selling.sync;

import dev.seckill.common.feed.SaleSnapshot;
import dev.seckill.common.loop.Trouble;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** When one sale is next looked at, and how deeply. A busy or unsettled sale gets a look in every sweep. */
final class Watch {
    /** Reading holders is paced to this many a second, so that it never weighs on a large sale. */
    private static final int HOLDERS_PER_SECOND = 1000;

    private static final Duration BETWEEN_HOLDER_CHECKS_MIN = Duration.ofSeconds(10);

    private final Trouble trouble;
    private boolean running;
    private boolean stirred = true;
    private long version;
    private Instant lookedAt = Instant.EPOCH;
    private Instant nextMoment = Instant.MAX;
    private Instant holdersDue = Instant.now().plus(BETWEEN_HOLDER_CHECKS_MIN);
    private Comparison.@Nullable Totals totals;

    Watch(String name) {
        this.trouble = new Trouble("Reconciling " + name);
    }

    synchronized void stir() {
        stirred = true;
    }

    /** The depth of the look that the caller must now take and report, if one is due. */
    synchronized Optional<Reconciler.Depth> begin(long wantedVersion, Duration quietInterval) {
        Instant now = Instant.now();
        boolean due = stirred
                || version != wantedVersion
                || now.isAfter(nextMoment)
                || now.isAfter(lookedAt.plus(quietInterval));
        if (running || !due) {
            return Optional.empty();
        }
        running = true;
        stirred = false;
        return Optional.of(now.isAfter(holdersDue) ? Reconciler.Depth.HOLDERS : Reconciler.Depth.COUNTERS);
    }

    synchronized void found(Reconciler.Depth depth, Reconciler.Findings findings) {
        trouble.over();
        running = false;
        lookedAt = Instant.now();
        version = findings.sale().snapshot().version();
        SaleSnapshot sale = findings.sale().snapshot();
        nextMoment = sale.awaitsDraw()
                ? sale.terms().startsAt()
                : Instant.ofEpochMilli(sale.terms().lastsUntilMillis());
        Comparison.Totals now = findings.totals();
        if (now != null) {
            if (depth == Reconciler.Depth.HOLDERS) {
                holdersDue = lookedAt.plus(BETWEEN_HOLDER_CHECKS_MIN)
                        .plusSeconds(now.accepted() / HOLDERS_PER_SECOND + now.taken() / HOLDERS_PER_SECOND);
            } else if (!now.agree() && now.equals(totals)) {
                holdersDue = Instant.EPOCH;
            }
            stirred |= !now.agree();
        }
        totals = now;
    }

    /** Another instance holds the lock, and may die with it. */
    synchronized void skipped() {
        running = false;
        stirred = true;
    }

    synchronized void failed(Throwable failure) {
        trouble.report(failure);
        skipped();
    }
}
