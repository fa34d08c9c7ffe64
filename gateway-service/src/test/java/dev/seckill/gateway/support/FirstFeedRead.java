package dev.seckill.gateway.support;

import static org.mockito.AdditionalAnswers.delegatesTo;
import static org.mockito.Mockito.doAnswer;
import static org.mockito.Mockito.mock;

import dev.seckill.common.feed.SaleSnapshot;
import dev.seckill.common.id.Lane;
import dev.seckill.gateway.metrics.ClaimFunnel;
import dev.seckill.gateway.redis.ScriptedRedis;
import dev.seckill.gateway.snapshot.CachedSale;
import dev.seckill.gateway.snapshot.SaleCache;
import dev.seckill.gateway.snapshot.SnapshotCache;
import java.util.Map;

/** Fixes the order of two threads in a gateway that has just started: the one that reads the feed, and a request's. */
public final class FirstFeedRead {
    private FirstFeedRead() {}

    /** Returns an empty cache that is loaded completely just after a lookup has missed the fixtures' sale. */
    public static SaleCache endingJustAfterALookup() {
        var snapshots = new SnapshotCache(new ScriptedRedis(), mock(ClaimFunnel.class));
        SaleCache sales = snapshots.sales(Lane.REAL);
        SaleCache interrupted = mock(SaleCache.class, delegatesTo(sales));
        doAnswer(lookup -> {
                    CachedSale found = sales.find(Fixtures.SALE_ID);
                    snapshots.apply(Lane.REAL, Fixtures.sale(Lane.REAL, 1, SaleSnapshot.OperatorState.ON, Map.of()));
                    sales.caughtUp(true);
                    return found;
                })
                .when(interrupted)
                .find(Fixtures.SALE_ID);
        return interrupted;
    }
}
