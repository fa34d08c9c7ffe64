package dev.seckill.gateway.snapshot;

import dev.seckill.common.feed.SaleSnapshot;
import dev.seckill.common.id.SaleRef;
import dev.seckill.common.redis.FunnelOutcome;
import dev.seckill.gateway.metrics.ClaimFunnel;
import org.jspecify.annotations.Nullable;

/**
 * A sale as last read from the feed, with this gateway's counters for it. Only {@link FeedPollTask} updates the sale.
 */
public final class CachedSale {
    private final ClaimFunnel.Counts counts;

    private volatile SaleSnapshot snapshot;
    private volatile CachedStock stock;

    /** The most recently rendered page of the sale. */
    volatile @Nullable SalePage page;

    CachedSale(SaleSnapshot snapshot, CachedStock stock, ClaimFunnel.Counts counts) {
        this.snapshot = snapshot;
        this.stock = stock;
        this.counts = counts;
    }

    public SaleRef ref() {
        return snapshot.ref();
    }

    public SaleSnapshot snapshot() {
        return snapshot;
    }

    public CachedStock stock() {
        return stock;
    }

    public void count(FunnelOutcome outcome) {
        counts.add(outcome);
    }

    public void countReplyTime(long millis) {
        counts.addReplyTime(millis);
    }

    void update(SaleSnapshot newer) {
        snapshot = newer;
    }

    void update(CachedStock newer) {
        stock = newer;
    }
}
