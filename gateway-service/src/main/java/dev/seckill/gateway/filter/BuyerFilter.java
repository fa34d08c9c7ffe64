package dev.seckill.gateway.filter;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.seckill.common.claim.ClaimIntent;
import dev.seckill.common.id.Claimant;
import dev.seckill.common.problem.ErrorCode;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.redis.FunnelOutcome;
import dev.seckill.common.request.IdempotencyKey;
import dev.seckill.common.sale.EarlyAccess;
import dev.seckill.common.sale.SaleTerms;
import dev.seckill.gateway.auth.Identity;
import dev.seckill.gateway.auth.TokenError;
import dev.seckill.gateway.auth.TokenResult;
import dev.seckill.gateway.auth.TokenVerifiers;
import dev.seckill.gateway.filter.Verdict.Refusal;
import dev.seckill.gateway.http.Reply;
import java.time.Clock;
import java.util.EnumSet;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;

/**
 * Layer 3 verifies the buyer's token, and refuses the claim if the sale is known to have nothing left for this buyer.
 */
@Component
@Order(300)
class BuyerFilter implements ClaimFilter {
    static final Refusal SOLD_OUT = Refusal.of(ErrorCode.SOLD_OUT);

    private static final Refusal ENTRY_REQUIRED = Refusal.of(ErrorCode.ENTRY_REQUIRED);
    private static final Refusal MISSING_SCOPE =
            Refusal.of(Problem.of(ErrorCode.FORBIDDEN, "The token's scope does not hold the sale's requiredScope."));
    private static final Refusal NO_KEY = new Refusal(
            FunnelOutcome.NO_KEY,
            Reply.of(Problem.invalid(
                    IdempotencyKey.HEADER, "is required in this sale, with 1 to 128 printable ASCII characters")));
    private static final Map<TokenError, Refusal> BAD_TOKEN =
            Maps.toMap(EnumSet.allOf(TokenError.class), error -> Refusal.of(error.problem()));

    private final TokenVerifiers tokens;
    private final ClaimOutcomeCache outcomes;
    private final CampaignLimitCache campaignLimits;
    private final Clock clock;

    BuyerFilter(TokenVerifiers tokens, ClaimOutcomeCache outcomes, CampaignLimitCache campaignLimits, Clock clock) {
        this.tokens = tokens;
        this.outcomes = outcomes;
        this.campaignLimits = campaignLimits;
        this.clock = clock;
    }

    @Override
    public Verdict check(ClaimContext claim) {
        return checkToken(claim, tokens.buyers(claim.lane()).check(claim.headers()));
    }

    private Verdict checkToken(ClaimContext claim, TokenResult token) {
        return switch (token) {
            case TokenResult.Accepted(Identity buyer) -> checkBuyer(claim, buyer);
            case TokenResult.Rejected(TokenError error) -> requireNonNull(BAD_TOKEN.get(error));
            case TokenResult.Pending(CompletableFuture<TokenResult> later) ->
                Verdict.of(later.thenApply(decided -> checkToken(claim, decided)));
        };
    }

    private Verdict checkBuyer(ClaimContext claim, Identity buyer) {
        SaleTerms terms = claim.snapshot().terms();
        Claimant claimant = Claimant.of(
                buyer.subject(),
                terms.limits().onePerBuyer() ? null : claim.headers().get(IdempotencyKey.HEADER));
        claim.setClaimant(claimant);

        if (terms.limits().requiredScope() != null
                && !buyer.scopes().contains(terms.limits().requiredScope())) {
            return MISSING_SCOPE;
        }
        if (!terms.limits().onePerBuyer() && !IdempotencyKey.isWellFormed(claimant.key())) {
            return NO_KEY;
        }
        if (claim.intent() == ClaimIntent.ENTRY) {
            return Verdict.PASS;
        }
        if (terms.access().earlyAccess() != null) {
            Optional<EarlyAccess> early = terms.access().earliestFor(buyer.scopes());
            early.map(EarlyAccess::scope).ifPresent(claim::setEarlyScope);
            if (clock.instant()
                    .isBefore(early.map(EarlyAccess::startsAt)
                            .orElse(terms.window().startsAt()))) {
                return ActivityFilter.NOT_STARTED;
            }
        }
        if (claim.stock().isSoldOutFor(claimant)) {
            return claim.stock().anyoneWaits() ? ENTRY_REQUIRED : SOLD_OUT;
        }
        Verdict repeat = outcomes.verdictOnRepeat(claim);
        return repeat instanceof Refusal ? repeat : campaignLimits.verdictOn(claim);
    }
}
