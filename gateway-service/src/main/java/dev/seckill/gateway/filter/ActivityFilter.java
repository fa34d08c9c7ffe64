package dev.seckill.gateway.filter;

import dev.seckill.common.claim.ClaimIntent;
import dev.seckill.common.feed.SaleSnapshot;
import dev.seckill.common.problem.ErrorCode;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.redis.FunnelOutcome;
import dev.seckill.gateway.filter.Verdict.Refusal;
import dev.seckill.gateway.http.Reply;
import dev.seckill.gateway.snapshot.CachedSale;
import dev.seckill.gateway.snapshot.SaleCache;
import dev.seckill.gateway.snapshot.SnapshotCache;
import java.time.Clock;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;

/** Layer 1 refuses a claim unless its sale exists and is open, at least to those with early access. */
@Component
@Order(100)
class ActivityFilter implements ClaimFilter {
    static final Refusal NOT_STARTED = Refusal.of(ErrorCode.NOT_STARTED);
    private static final Refusal PAUSED = Refusal.of(ErrorCode.PAUSED);
    private static final Refusal ENDED = Refusal.of(ErrorCode.ENDED);
    private static final Refusal NO_LINE = new Refusal(FunnelOutcome.NO_LINE, Reply.of(Problem.noLine()));
    private static final Refusal STILL_LOADING = Refusal.of(SaleCache.stillLoading());

    /** There is no sale in whose funnel this refusal could be counted, so its outcome is never read. */
    private static final Refusal NOT_FOUND =
            new Refusal(FunnelOutcome.INVALID, Reply.of(Problem.of(ErrorCode.SALE_NOT_FOUND)));

    private final SnapshotCache snapshots;
    private final Clock clock;

    ActivityFilter(SnapshotCache snapshots, Clock clock) {
        this.snapshots = snapshots;
        this.clock = clock;
    }

    @Override
    public Verdict check(ClaimContext claim) {
        SaleCache sales = snapshots.sales(claim.lane());
        boolean complete = sales.isComplete();
        CachedSale sale = sales.find(claim.saleId());
        if (sale == null) {
            return sales.findArchived(claim.saleId()) != null ? ENDED : complete ? NOT_FOUND : STILL_LOADING;
        }
        claim.setSale(sale, sales.allowanceMarkOf(sale.ref()));

        SaleSnapshot snapshot = claim.snapshot();
        boolean isEntry = claim.intent() == ClaimIntent.ENTRY;
        if (isEntry && !snapshot.terms().limits().waitlist()) {
            return NO_LINE;
        }
        long now = clock.millis();
        return switch (snapshot.stateAt(now, false)) {
            case SCHEDULED ->
                now
                                >= (isEntry
                                        ? snapshot.terms().entriesOpenAtMillis()
                                        : snapshot.terms().firstStart().toEpochMilli())
                        ? Verdict.PASS
                        : NOT_STARTED;
            case PAUSED -> PAUSED;
            case ENDED -> ENDED;
            case OPEN, SOLD_OUT -> Verdict.PASS;
        };
    }
}
