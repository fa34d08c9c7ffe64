package dev.seckill.selling.reconcile;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.seckill.common.feed.SaleSnapshot;
import dev.seckill.common.id.Lane;
import dev.seckill.common.id.SaleRef;
import dev.seckill.common.problem.Problem;
import dev.seckill.selling.adjustment.StockAdjustment;
import dev.seckill.selling.adjustment.StockAdjustmentApplier;
import dev.seckill.selling.adjustment.StockAdjustmentService;
import dev.seckill.selling.line.LineService;
import dev.seckill.selling.relay.QueueDrainer;
import dev.seckill.selling.sale.Sale;
import dev.seckill.selling.sale.SaleService;
import dev.seckill.selling.snapshot.SnapshotFeed;
import dev.seckill.selling.snapshot.StockLevelPublisher;
import dev.seckill.selling.stock.BucketRepository;
import dev.seckill.selling.stock.StockTransferService;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Brings the ledger and Redis into line with the catalogue. It never resets a sale whose stores are consistent. */
@Component
public class Reconciler {
    private static final Duration OPERATORS_WAIT_MAX = Duration.ofSeconds(12);

    private final SaleService sales;
    private final SaleLockService locks;
    private final BucketRepository buckets;
    private final StockTransferService transfers;
    private final SnapshotFeed feed;
    private final StockLevelPublisher levels;
    private final StockAdjustmentService adjustments;
    private final StockAdjustmentApplier adjustmentApplier;
    private final DriftDetector driftDetector;
    private final QueueDrainer drainer;
    private final StockRebuilder rebuild;
    private final SaleCloser saleCloser;
    private final LineService lines;
    private final AllowanceReconciler allowances;
    private final Clock clock;

    public enum Depth {
        COUNTERS,
        HOLDERS,
        /** Rebuilds the sale even if no drift is found. */
        REBUILD
    }

    /** The result of reconciling a sale. The totals are null if the sale is closed. */
    record Findings(Sale sale, boolean rebuilt, CounterComparison.@Nullable Totals totals) {}

    Reconciler(
            SaleService sales,
            SaleLockService locks,
            BucketRepository buckets,
            StockTransferService transfers,
            SnapshotFeed feed,
            StockLevelPublisher levels,
            StockAdjustmentService adjustments,
            StockAdjustmentApplier adjustmentApplier,
            DriftDetector driftDetector,
            QueueDrainer drainer,
            StockRebuilder rebuild,
            SaleCloser saleCloser,
            LineService lines,
            AllowanceReconciler allowances,
            Clock clock) {
        this.sales = sales;
        this.locks = locks;
        this.buckets = buckets;
        this.transfers = transfers;
        this.feed = feed;
        this.levels = levels;
        this.adjustments = adjustments;
        this.adjustmentApplier = adjustmentApplier;
        this.driftDetector = driftDetector;
        this.drainer = drainer;
        this.rebuild = rebuild;
        this.saleCloser = saleCloser;
        this.lines = lines;
        this.allowances = allowances;
        this.clock = clock;
    }

    /**
     * Publishes the sale's terms to Redis and the gateways. It needs neither the lock nor the ledger, so pausing a sale
     * never waits for them.
     */
    public void announce(Sale sale) {
        buckets.writeTerms(sale.snapshot());
        feed.publish(sale.snapshot());
    }

    /** Returns whether the sale had to be rebuilt. */
    @CanIgnoreReturnValue
    public boolean reconcile(SaleRef sale, Depth depth) {
        return tryToReconcile(sale.lane(), sale.id(), depth, OPERATORS_WAIT_MAX)
                .orElseThrow(() -> Problem.unavailable("Another reconciler is still at work on the sale.")
                        .toException())
                .rebuilt();
    }

    Optional<Findings> tryToReconcile(Lane lane, String saleId, Depth depth, Duration waitMax) {
        return locks.holding(
                lane,
                saleId,
                waitMax,
                () -> reconcileLocked(sales.find(lane, saleId).orElseThrow(), depth));
    }

    private Findings reconcileLocked(Sale found, Depth depth) {
        SaleRef ref = found.ref();
        Sale sale = found.hasEndedAt(clock.instant()) && !found.isSwitchedOff()
                ? sales.setState(ref, SaleSnapshot.OperatorState.ENDED)
                : found;
        announce(sale);
        if (sale.closed()) {
            // Restoring an old Redis snapshot may have brought the closed sale's keys back.
            buckets.delete(ref);
            return new Findings(sale, false, null);
        }
        List<StockAdjustment> pending = sale.isPurged() ? List.of() : adjustments.pending(ref);
        if (sale.isSwitchedOff() && pending.isEmpty()) {
            saleCloser.close(sale);
            return new Findings(sale, false, null);
        }
        CounterComparison now = driftDetector.compare(sale);
        Optional<String> drift =
                now.certainDrift().or(() -> pending.isEmpty() ? findOtherDrift(sale, now, depth) : Optional.empty());
        if (drift.isPresent()) {
            rebuild.run(ref, drift.get());
        } else {
            transfers.finishHalfDone(now.stock());
        }
        if (!pending.isEmpty()) {
            pending.forEach(adjustment -> adjustmentApplier.apply(ref, adjustment));
            Findings after = reconcileLocked(sales.latest(ref), depth);
            return new Findings(after.sale(), drift.isPresent() || after.rebuilt(), after.totals());
        }
        allowances.requireLoaded(sale.snapshot());
        levels.publish(ref);
        if (sale.terms().limits().waitlist()) {
            lines.schedule(ref);
        }
        return new Findings(sale, drift.isPresent(), now.totals());
    }

    private Optional<String> findOtherDrift(Sale sale, CounterComparison now, Depth depth) {
        return driftDetector.inCounters(now).or(() -> switch (depth) {
            case COUNTERS -> Optional.empty();
            case HOLDERS -> driftDetector.inHolders(sale, now);
            case REBUILD -> {
                // The queue is drained before fencing, so that a queue that cannot drain does not leave a healthy sale
                // fenced.
                drainer.await(sale.ref());
                yield Optional.of(StockRebuilder.ASKED_FOR);
            }
        });
    }
}
