package dev.seckill.gateway.filter;

import dev.seckill.common.feed.SaleSnapshot;
import dev.seckill.common.problem.ErrorCode;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.sale.Challenge;
import dev.seckill.gateway.challenge.PassCodec;
import dev.seckill.gateway.filter.Verdict.Refusal;
import java.time.Clock;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;

/** Completes layer 3 in a sale with a challenge, by refusing a buyer who has no pass. Those who are told of a sell-out never get this far. */
@Component
@Order(350)
class ChallengeFilter implements ClaimFilter {

    private static final Refusal NO_PASS = Refusal.of(Problem.of(
            ErrorCode.CHALLENGE_REQUIRED, "Solve the sale's challenge, and send its pass in X-Seckill-Pass."));

    private final PassCodec passes;
    private final Clock clock;

    ChallengeFilter(PassCodec passes, Clock clock) {
        this.passes = passes;
        this.clock = clock;
    }

    @Override
    public Verdict check(ClaimContext claim) {
        SaleSnapshot sale = claim.snapshot();
        return sale.terms().access().requiredChallenge() == Challenge.NONE
                        || passes.admits(
                                claim.headers().get(PassCodec.HEADER),
                                sale,
                                claim.claimant().buyerId(),
                                clock.millis())
                ? Verdict.PASS
                : NO_PASS;
    }
}
