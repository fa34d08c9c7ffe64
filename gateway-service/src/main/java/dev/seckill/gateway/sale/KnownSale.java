package dev.seckill.gateway.sale;

import dev.seckill.common.feed.SaleSnapshot;
import dev.seckill.common.id.SaleRef;
import dev.seckill.common.redis.Outcome;
import dev.seckill.gateway.funnel.Funnel;
import dev.seckill.gateway.limit.TokenBucket;
import org.jspecify.annotations.Nullable;

/** A sale as the feed last showed it, with this gateway's counters for it. Only the feed's reader changes it. */
public final class KnownSale {
    private final Funnel.Counts counts;
    private final TokenBucket rate = new TokenBucket();
    private final TokenBucket repeats = new TokenBucket();
    private volatile SaleSnapshot snapshot;
    private volatile Supply supply;

    /** The page that was last shown. */
    volatile @Nullable SalePage page;

    KnownSale(SaleSnapshot snapshot, Supply supply, Funnel.Counts counts) {
        this.snapshot = snapshot;
        this.supply = supply;
        this.counts = counts;
    }

    public SaleRef ref() {
        return snapshot.ref();
    }

    public SaleSnapshot snapshot() {
        return snapshot;
    }

    public Supply supply() {
        return supply;
    }

    public TokenBucket rate() {
        return rate;
    }

    public TokenBucket repeats() {
        return repeats;
    }

    public void count(Outcome outcome) {
        counts.add(outcome);
    }

    public void countReplyTime(long millis) {
        counts.addReplyTime(millis);
    }

    void update(SaleSnapshot newer) {
        snapshot = newer;
    }

    void update(Supply newer) {
        supply = newer;
    }
}
