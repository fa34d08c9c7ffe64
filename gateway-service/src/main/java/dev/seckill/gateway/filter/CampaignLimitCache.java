package dev.seckill.gateway.filter;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.base.Ticker;
import dev.seckill.common.campaign.CampaignLimits;
import dev.seckill.common.campaign.LimitRefusal;
import dev.seckill.common.feed.SaleSnapshot;
import dev.seckill.common.id.Lane;
import dev.seckill.common.problem.Problem;
import dev.seckill.gateway.filter.Verdict.Refusal;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/**
 * Remembers which buyers have used up a limit of a campaign, so that their claims in all its sales are refused from memory. That
 * stays true until an order of the campaign is freed or its limits change.
 */
@Component
public class CampaignLimitCache {

    private static final int BUYERS_MAX = 100_000;

    /** This bounds the wait of a buyer whose allowance came back while a crash kept the news from the gateways. */
    private static final Duration REMEMBERED = Duration.ofSeconds(30);

    private final Map<Lane, Cache<Key, Answer>> answers;

    /** The product is null for the limit over the whole campaign. */
    private record Key(
            String campaignId, String buyerId, @Nullable String productId) {}

    private record Answer(long allowanceMark, CampaignLimits limits, Set<String> saleIds, Refusal refusal) {}

    CampaignLimitCache(Ticker ticker) {
        this.answers = Lane.each(lane -> Caffeine.newBuilder()
                .maximumSize(BUYERS_MAX)
                .expireAfterWrite(REMEMBERED)
                .ticker(ticker::read)
                .executor(Runnable::run)
                .build());
    }

    /** Remembers a {@code LIMIT_REACHED}, unless a smaller claim could still succeed. */
    public void remember(ClaimContext claim, Problem problem) {
        LimitRefusal why = LimitRefusal.in(problem);
        CampaignLimits limits = claim.snapshot().campaignLimits();
        if (limits != null && why.unitsAllowed() == 0 && !why.saleIds().isEmpty()) {
            requireNonNull(answers.get(claim.lane()))
                    .put(
                            keyOf(claim, why.limit().equals(LimitRefusal.PER_PRODUCT)),
                            new Answer(claim.allowanceMark(), limits, Set.copyOf(why.saleIds()), Refusal.of(problem)));
        }
    }

    Verdict verdictOn(ClaimContext claim) {
        if (claim.snapshot().campaign() == null) {
            return Verdict.PASS;
        }
        Verdict overAll = verdictOn(claim, keyOf(claim, false));
        return overAll instanceof Refusal ? overAll : verdictOn(claim, keyOf(claim, true));
    }

    /** A claim in a sale where the buyer has an order passes, because it must be answered with that order's id. */
    private Verdict verdictOn(ClaimContext claim, Key key) {
        Answer answer = requireNonNull(answers.get(claim.lane())).getIfPresent(key);
        return answer != null
                        && answer.allowanceMark() == claim.allowanceMark()
                        && answer.limits().equals(claim.snapshot().campaignLimits())
                        && !answer.saleIds().contains(claim.saleId())
                ? answer.refusal()
                : Verdict.PASS;
    }

    private static Key keyOf(ClaimContext claim, boolean perProduct) {
        SaleSnapshot sale = claim.snapshot();
        return new Key(
                requireNonNull(sale.ref().campaignId()),
                claim.claimant().buyerId(),
                perProduct ? sale.terms().offer().productId() : null);
    }
}
