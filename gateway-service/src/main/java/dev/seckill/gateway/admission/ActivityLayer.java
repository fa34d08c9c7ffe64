package dev.seckill.gateway.admission;

import dev.seckill.common.claim.Intent;
import dev.seckill.common.feed.SaleTerms;
import dev.seckill.common.problem.Code;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.redis.Outcome;
import dev.seckill.gateway.admission.Verdict.Refusal;
import dev.seckill.gateway.reply.Reply;
import dev.seckill.gateway.sale.KnownSale;
import dev.seckill.gateway.sale.KnownSales;
import dev.seckill.gateway.sale.SaleReads;
import org.jspecify.annotations.Nullable;

/** Layer 1: is the sale on? */
final class ActivityLayer {
    private static final Refusal NOT_STARTED = Refusal.of(Code.NOT_STARTED);
    private static final Refusal PAUSED = Refusal.of(Code.PAUSED);
    private static final Refusal ENDED = Refusal.of(Code.ENDED);
    private static final Refusal NO_LINE = new Refusal(Outcome.NO_LINE, Reply.of(Problem.noLine()));

    /** No sale counts this one, so its outcome is never read. */
    private static final Refusal NOT_FOUND = new Refusal(Outcome.INVALID, Reply.of(Problem.of(Code.SALE_NOT_FOUND)));

    private static final Refusal STILL_LOADING = Refusal.of(SaleReads.stillLoading());

    private ActivityLayer() {}

    static Refusal ofUnknownSale(KnownSales sales) {
        return sales.isComplete() ? NOT_FOUND : STILL_LOADING;
    }

    static @Nullable Refusal judge(KnownSale sale, Intent intent, long nowMillis) {
        SaleTerms terms = sale.snapshot().terms();
        if (intent == Intent.ENTRY && !terms.waitlist()) {
            return NO_LINE;
        }
        return switch (sale.snapshot().stateAt(nowMillis, false)) {
            case SCHEDULED -> intent == Intent.ENTRY && nowMillis >= terms.entriesOpenAtMillis() ? null : NOT_STARTED;
            case PAUSED -> PAUSED;
            case ENDED -> ENDED;
            case OPEN, SOLD_OUT -> null;
        };
    }
}
