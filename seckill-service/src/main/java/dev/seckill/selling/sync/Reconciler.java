package dev.seckill.selling.sync;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.seckill.common.feed.SaleSnapshot;
import dev.seckill.common.id.Lane;
import dev.seckill.common.id.SaleRef;
import dev.seckill.common.problem.Problem;
import dev.seckill.selling.adjustment.Adjustments;
import dev.seckill.selling.adjustment.ApplyAdjustment;
import dev.seckill.selling.adjustment.StockAdjustment;
import dev.seckill.selling.feed.Feed;
import dev.seckill.selling.feed.StockLevels;
import dev.seckill.selling.line.Lines;
import dev.seckill.selling.queue.Drain;
import dev.seckill.selling.sale.Sale;
import dev.seckill.selling.sale.Sales;
import dev.seckill.selling.stock.Buckets;
import dev.seckill.selling.stock.Moves;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** The one step that brings the ledger and Redis to what the catalogue says. It never resets a sale that is sound. */
@Component
public class Reconciler {
    private static final Duration OPERATORS_PATIENCE = Duration.ofSeconds(12);

    private final Sales sales;
    private final SaleLocks locks;
    private final Buckets buckets;
    private final Moves moves;
    private final Feed feed;
    private final StockLevels levels;
    private final Adjustments adjustments;
    private final ApplyAdjustment applyAdjustment;
    private final FindDrift findDrift;
    private final Drain drain;
    private final Rebuild rebuild;
    private final CloseSale closeSale;
    private final Lines lines;

    public enum Depth {
        COUNTERS,
        HOLDERS,
        /** Rebuild, whatever is found. */
        REBUILD
    }

    /** A sale that is closed has no totals. */
    record Findings(Sale sale, boolean rebuilt, Comparison.@Nullable Totals totals) {}

    Reconciler(
            Sales sales,
            SaleLocks locks,
            Buckets buckets,
            Moves moves,
            Feed feed,
            StockLevels levels,
            Adjustments adjustments,
            ApplyAdjustment applyAdjustment,
            FindDrift findDrift,
            Drain drain,
            Rebuild rebuild,
            CloseSale closeSale,
            Lines lines) {
        this.sales = sales;
        this.locks = locks;
        this.buckets = buckets;
        this.moves = moves;
        this.feed = feed;
        this.levels = levels;
        this.adjustments = adjustments;
        this.applyAdjustment = applyAdjustment;
        this.findDrift = findDrift;
        this.drain = drain;
        this.rebuild = rebuild;
        this.closeSale = closeSale;
        this.lines = lines;
    }

    /** Tells Redis and the gateways. It needs neither the lock nor the ledger, so a pause never waits for them. */
    public void announce(Sale sale) {
        buckets.giveTerms(sale.snapshot());
        feed.publish(sale.snapshot());
    }

    /** Returns whether the sale had to be rebuilt. */
    @CanIgnoreReturnValue
    public boolean reconcile(SaleRef sale, Depth depth) {
        return tryToReconcile(sale.lane(), sale.id(), depth, OPERATORS_PATIENCE)
                .orElseThrow(() -> Problem.unavailable("Another reconciler is still at work on the sale.")
                        .raise())
                .rebuilt();
    }

    Optional<Findings> tryToReconcile(Lane lane, String saleId, Depth depth, Duration patience) {
        return locks.holding(
                lane,
                saleId,
                patience,
                () -> bringInStep(sales.find(lane, saleId).orElseThrow(), depth));
    }

    private Findings bringInStep(Sale found, Depth depth) {
        SaleRef ref = found.ref();
        Sale sale = found.hasEnded() && !found.isSwitchedOff() ? sales.turn(ref, SaleSnapshot.Switch.ENDED) : found;
        announce(sale);
        if (sale.closed()) {
            // An old snapshot of Redis may have brought its keys back.
            buckets.delete(ref);
            return new Findings(sale, false, null);
        }
        List<StockAdjustment> pending = sale.isPurged() ? List.of() : adjustments.pending(ref);
        if (sale.isSwitchedOff() && pending.isEmpty()) {
            closeSale.close(sale);
            return new Findings(sale, false, null);
        }
        Comparison now = findDrift.compare(sale);
        Optional<String> drift =
                now.plainDrift().or(() -> pending.isEmpty() ? subtleDrift(sale, now, depth) : Optional.empty());
        if (drift.isPresent()) {
            rebuild.run(ref, drift.get());
        } else {
            moves.finishHalfDone(now.stock());
        }
        if (!pending.isEmpty()) {
            pending.forEach(adjustment -> applyAdjustment.apply(ref, adjustment));
            Findings after = bringInStep(sales.latest(ref), depth);
            return new Findings(after.sale(), drift.isPresent() || after.rebuilt(), after.totals());
        }
        levels.publish(ref);
        if (sale.terms().waitlist()) {
            lines.lookAt(ref);
        }
        return new Findings(sale, drift.isPresent(), now.totals());
    }

    private Optional<String> subtleDrift(Sale sale, Comparison now, Depth depth) {
        return findDrift.inCounters(now).or(() -> switch (depth) {
            case COUNTERS -> Optional.empty();
            case HOLDERS -> findDrift.inHolders(sale, now);
            case REBUILD -> {
                // First, so that a queue that cannot drain does not leave a sound sale fenced.
                drain.await(sale.ref());
                yield Optional.of(Rebuild.ASKED_FOR);
            }
        });
    }
}
