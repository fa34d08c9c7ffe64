package dev.seckill.selling.reconcile;

import static com.google.common.base.Preconditions.checkArgument;

import dev.seckill.common.id.Lane;
import dev.seckill.common.id.SaleRef;
import dev.seckill.common.ledger.LedgerApi;
import dev.seckill.common.redis.FunnelFields;
import dev.seckill.common.redis.LaneKeys;
import dev.seckill.selling.adjustment.StockAdjustmentService;
import dev.seckill.selling.redis.RedisExecutor;
import dev.seckill.selling.relay.QueueDrainer;
import dev.seckill.selling.sale.Sale;
import dev.seckill.selling.sale.SaleService;
import dev.seckill.selling.snapshot.HolderFilterPublisher;
import dev.seckill.selling.stock.BucketRepository;
import org.springframework.stereotype.Component;

/** Clears an ended sale out of Redis once its queue is empty, and a purged rehearsal out of every store. */
@Component
class SaleCloser {
    private final SaleService sales;
    private final StockAdjustmentService adjustments;
    private final RedisExecutor redis;
    private final BucketRepository buckets;
    private final HolderFilterPublisher holderFilters;
    private final LedgerApi ledger;
    private final QueueDrainer drainer;
    private final AllowanceReconciler allowances;

    SaleCloser(
            SaleService sales,
            StockAdjustmentService adjustments,
            RedisExecutor redis,
            BucketRepository buckets,
            HolderFilterPublisher holderFilters,
            LedgerApi ledger,
            QueueDrainer drainer,
            AllowanceReconciler allowances) {
        this.sales = sales;
        this.adjustments = adjustments;
        this.redis = redis;
        this.buckets = buckets;
        this.holderFilters = holderFilters;
        this.ledger = ledger;
        this.drainer = drainer;
        this.allowances = allowances;
    }

    /** Closes the sale. Every bucket must already have been told that the sale has ended. */
    void close(Sale sale) {
        SaleRef ref = sale.ref();
        ledger.put(sale.forLedger());
        drainer.await(ref);
        // Entering a new epoch makes the ledger reject any claim that Redis grants if it ever loses the sale's end.
        ledger.enterEpoch(ref, ledger.newEpoch(ref, buckets.read(ref).epoch()));
        buckets.delete(ref);
        holderFilters.withdraw(ref);
        // A deleted real draft gets no closing event, and keeps its row in the ledger, from which nothing real is ever
        // removed.
        if (!sale.isPurged()) {
            ledger.close(ref);
        } else if (ref.lane() == Lane.SHADOW) {
            purge(ref);
        }
        sales.close(sale);
        allowances.afterClosing(sale);
    }

    private void purge(SaleRef rehearsal) {
        checkArgument(rehearsal.lane() == Lane.SHADOW, "%s is no rehearsal", rehearsal);
        boolean done;
        do {
            done = ledger.purgeShadow(rehearsal);
        } while (!done);
        adjustments.forget(rehearsal);
        Object[] counts = FunnelFields.of(rehearsal.id()).toArray();
        redis.call(template -> template.opsForHash().remove(new LaneKeys(Lane.SHADOW).funnel(), counts));
    }
}
