package dev.seckill.gateway.admission;

import dev.seckill.common.feed.SaleTerms;
import dev.seckill.common.id.Lane;
import dev.seckill.common.problem.Code;
import dev.seckill.gateway.admission.Verdict.Refusal;
import dev.seckill.gateway.identity.ShadowSettings;
import dev.seckill.gateway.limit.TokenBucket;
import dev.seckill.gateway.redis.Gateways;
import dev.seckill.gateway.sale.KnownSale;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Layer 5: can the sale, and the service behind it, take one more? */
@Component
class RateLayer {
    private static final Refusal LIMITED = Refusal.of(Code.RATE_LIMITED);

    /** Repeated entries have a small rate of their own, so that scripts cannot crowd out anyone's first. */
    private static final double REPEATS_SHARE = 0.1;

    private final Gateways gateways;
    private final RouteGuard route;
    private final int shadowRate;
    private final TokenBucket shadowLane = new TokenBucket();

    RateLayer(Gateways gateways, RouteGuard route, ShadowSettings shadow) {
        this.gateways = gateways;
        this.route = route;
        this.shadowRate = shadow.maxClaimsPerSecond();
    }

    @Nullable
    Refusal judge(KnownSale sale, boolean repeatsAnEntry) {
        Lane lane = sale.ref().lane();
        // Before the buckets, so that a claim which cannot be forwarded uses up no token.
        if (!route.hasRoom(lane)) {
            return RouteGuard.BUSY;
        }
        SaleTerms terms = sale.snapshot().terms();
        double share = 1.0 / gateways.alive();
        double part = repeatsAnEntry ? share * REPEATS_SHARE : share;
        boolean passes = (repeatsAnEntry ? sale.repeats() : sale.rate())
                        .take(part * terms.maxClaimsPerSecond(), part * terms.burst())
                && (lane == Lane.REAL || shadowLane.take(share * shadowRate, share * shadowRate));
        return passes ? null : LIMITED;
    }
}
