package dev.seckill.selling.sync;

import static com.google.common.base.Preconditions.checkArgument;

import dev.seckill.common.id.Lane;
import dev.seckill.common.id.SaleRef;
import dev.seckill.common.ledger.LedgerApi;
import dev.seckill.common.redis.FunnelFields;
import dev.seckill.common.redis.LaneKeys;
import dev.seckill.selling.adjustment.Adjustments;
import dev.seckill.selling.feed.StockLevels;
import dev.seckill.selling.queue.Drain;
import dev.seckill.selling.redis.Redis;
import dev.seckill.selling.sale.Sale;
import dev.seckill.selling.sale.Sales;
import dev.seckill.selling.stock.Buckets;
import org.springframework.stereotype.Component;

/** Clears an ended sale out of Redis once its queue is empty, and a purged rehearsal out of every store. */
@Component
class CloseSale {
    private final Sales sales;
    private final Adjustments adjustments;
    private final Redis redis;
    private final Buckets buckets;
    private final StockLevels levels;
    private final LedgerApi ledger;
    private final Drain drain;

    CloseSale(
            Sales sales,
            Adjustments adjustments,
            Redis redis,
            Buckets buckets,
            StockLevels levels,
            LedgerApi ledger,
            Drain drain) {
        this.sales = sales;
        this.adjustments = adjustments;
        this.redis = redis;
        this.buckets = buckets;
        this.levels = levels;
        this.ledger = ledger;
        this.drain = drain;
    }

    /** Every bucket must have been told that the sale has ended. */
    void close(Sale sale) {
        SaleRef ref = sale.ref();
        ledger.put(sale.forLedger());
        drain.await(ref);
        // Should Redis ever forget the end, the ledger rejects what it grants.
        ledger.enterEpoch(ref, ledger.newEpoch(ref, buckets.read(ref).epoch()));
        buckets.delete(ref);
        levels.forgetHolders(ref);
        if (sale.isPurged()) {
            purge(ref);
        } else {
            ledger.close(ref);
        }
        sales.close(sale);
    }

    private void purge(SaleRef rehearsal) {
        checkArgument(rehearsal.lane() == Lane.SHADOW, "%s is no rehearsal", rehearsal);
        boolean done;
        do {
            done = ledger.purgeShadow(rehearsal);
        } while (!done);
        adjustments.forget(rehearsal);
        String[] counts = FunnelFields.of(rehearsal.id()).toArray(String[]::new);
        redis.call(commands -> commands.hdel(new LaneKeys(Lane.SHADOW).funnel(), counts));
    }
}
