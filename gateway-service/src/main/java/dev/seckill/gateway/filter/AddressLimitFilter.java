package dev.seckill.gateway.filter;

import dev.seckill.common.problem.ErrorCode;
import dev.seckill.gateway.filter.Verdict.Refusal;
import dev.seckill.gateway.limit.AddressRateLimiter;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;

/** Layer 2 refuses a claim if its address has sent too many. It runs before tokens are verified, which costs more. */
@Component
@Order(200)
class AddressLimitFilter implements ClaimFilter {
    static final Refusal LIMITED = Refusal.of(ErrorCode.IP_LIMITED);

    private final AddressRateLimiter limiter;

    AddressLimitFilter(AddressRateLimiter limiter) {
        this.limiter = limiter;
    }

    @Override
    public Verdict check(ClaimContext claim) {
        return limiter.tryAcquire(claim.lane(), claim.address()) ? Verdict.PASS : LIMITED;
    }
}
