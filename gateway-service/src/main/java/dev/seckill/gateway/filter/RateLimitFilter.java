package dev.seckill.gateway.filter;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import com.google.common.base.Ticker;
import dev.seckill.common.id.Lane;
import dev.seckill.common.problem.ErrorCode;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.sale.SaleTerms;
import dev.seckill.gateway.auth.ShadowProperties;
import dev.seckill.gateway.filter.Verdict.Refusal;
import dev.seckill.gateway.limit.AddressRateLimiter;
import dev.seckill.gateway.limit.ClaimCircuitBreaker;
import dev.seckill.gateway.limit.TokenBucket;
import dev.seckill.gateway.redis.GatewayRegistry;
import dev.seckill.gateway.snapshot.CachedSale;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;

/** Layer 5 lets claims through no faster than the sale allows and the seckill service answers. */
@Component
@Order(500)
public class RateLimitFilter implements ClaimFilter {
    public static final Refusal BUSY =
            Refusal.of(Problem.of(ErrorCode.UNAVAILABLE, "The service cannot take more claims just now. Try again."));

    private static final Refusal LIMITED =
            Refusal.of(Problem.of(ErrorCode.RATE_LIMITED, "The sale is taking all the claims it can."));
    private static final Refusal REDIS_DOWN =
            Refusal.of(Problem.of(ErrorCode.UNAVAILABLE, "Redis is not answering. Try again."));

    /**
     * Repeated entries, and the claims of buyers whose last one was invalid, have a small rate of their own. A script
     * therefore cannot use up the rate that everyone else needs.
     */
    private static final double REPEATS_SHARE = 0.1;

    private final GatewayRegistry gateways;
    private final ClaimCircuitBreaker breaker;
    private final AddressRateLimiter addresses;
    private final ClaimOutcomeCache outcomes;
    private final int shadowRate;
    private final TokenBucket shadowLane;
    private final LoadingCache<CachedSale, SaleBuckets> sales;

    private record SaleBuckets(TokenBucket claims, TokenBucket repeats) {}

    RateLimitFilter(
            GatewayRegistry gateways,
            ClaimCircuitBreaker breaker,
            AddressRateLimiter addresses,
            ClaimOutcomeCache outcomes,
            ShadowProperties shadow,
            Ticker ticker) {
        this.gateways = gateways;
        this.breaker = breaker;
        this.addresses = addresses;
        this.outcomes = outcomes;
        this.shadowRate = shadow.maxClaimsPerSecond();
        this.shadowLane = new TokenBucket(ticker);
        this.sales = Caffeine.newBuilder()
                .weakKeys()
                .executor(Runnable::run)
                .build(sale -> new SaleBuckets(new TokenBucket(ticker), new TokenBucket(ticker)));
    }

    @Override
    public Verdict check(ClaimContext claim) {
        // This comes first, so that a claim which cannot be forwarded uses up no token.
        if (!breaker.hasRoom(claim.lane())) {
            return BUSY;
        }
        int alive = gateways.alive();
        if (!tryAcquire(claim, 1.0 / alive)) {
            return LIMITED;
        }
        return alive == 1 ? Verdict.PASS : checkAddressAcrossGateways(claim);
    }

    /** Takes a token from the sale's rate limit, of which each gateway enforces an equal share. */
    private boolean tryAcquire(ClaimContext claim, double share) {
        SaleTerms terms = claim.sale().snapshot().terms();
        SaleBuckets buckets = sales.get(claim.sale());
        boolean isRepeat = outcomes.hasEntered(claim) || outcomes.hasMadeAMistake(claim);
        double part = isRepeat ? share * REPEATS_SHARE : share;
        TokenBucket bucket = isRepeat ? buckets.repeats() : buckets.claims();
        return bucket.tryAcquire(
                        part * terms.rate().maxClaimsPerSecond(),
                        part * terms.rate().burst())
                && (claim.lane() == Lane.REAL || shadowLane.tryAcquire(share * shadowRate, share * shadowRate));
    }

    /**
     * Checks the address limit that all gateways share. It costs a call to Redis, so it runs after every other check.
     */
    private Verdict checkAddressAcrossGateways(ClaimContext claim) {
        // The claim is refused while Redis is down, because the seckill service could not decide it either.
        return Verdict.of(addresses
                .tryAcquireAcrossGateways(claim.lane(), claim.address())
                .handle((passes, failure) ->
                        failure != null ? REDIS_DOWN : passes ? Verdict.PASS : AddressLimitFilter.LIMITED));
    }
}
