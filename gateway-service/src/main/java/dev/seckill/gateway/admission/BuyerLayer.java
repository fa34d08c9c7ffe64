package dev.seckill.gateway.admission;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.base.Suppliers;
import com.google.common.collect.Maps;
import dev.seckill.common.claim.Intent;
import dev.seckill.common.feed.SaleTerms;
import dev.seckill.common.feed.StockLevel;
import dev.seckill.common.id.Claimant;
import dev.seckill.common.id.Lane;
import dev.seckill.common.problem.Code;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.redis.Outcome;
import dev.seckill.common.request.IdempotencyKey;
import dev.seckill.gateway.admission.Verdict.Refusal;
import dev.seckill.gateway.identity.Identity;
import dev.seckill.gateway.identity.TokenFault;
import dev.seckill.gateway.reply.Reply;
import dev.seckill.gateway.sale.KnownSale;
import dev.seckill.gateway.sale.Supply;
import java.util.EnumSet;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Layer 3: who is this, and is there anything for them to buy? */
@Component
public class BuyerLayer {
    private static final int BUYERS_REMEMBERED_MAX = 100_000;
    private static final Refusal SOLD_OUT = Refusal.of(Code.SOLD_OUT);
    private static final Refusal ENTRY_REQUIRED = Refusal.of(Code.ENTRY_REQUIRED);
    private static final Refusal NOT_INVITED =
            Refusal.of(Problem.of(Code.FORBIDDEN, "The token's scope does not hold the sale's requiredScope."));
    private static final Refusal NO_KEY = new Refusal(
            Outcome.NO_KEY,
            Reply.of(Problem.invalid(
                    IdempotencyKey.HEADER, "is required in this sale, with 1 to 128 printable ASCII characters")));
    private static final Map<TokenFault, Refusal> UNAUTHENTICATED =
            Maps.toMap(EnumSet.allOf(TokenFault.class), fault -> Refusal.of(fault.problem()));

    private final Map<Lane, Cache<Who, Answer>> answers = Lane.each(lane -> boundedCache());

    private final Map<Lane, Cache<Who, Boolean>> entrants = Lane.each(lane -> boundedCache());

    private record Who(KnownSale sale, Claimant claimant) {}

    /** What Redis said of a buyer. It stays true until a unit is freed, and that changes the stock level. */
    private record Answer(StockLevel level, Supplier<Refusal> refusal) {}

    static Refusal unauthenticated(TokenFault fault) {
        return requireNonNull(UNAUTHENTICATED.get(fault));
    }

    @Nullable
    Refusal judge(Verdict.Admitted claim, Identity buyer) {
        KnownSale sale = claim.sale();
        Supply supply = claim.supply();
        Claimant claimant = claim.claimant();
        SaleTerms terms = sale.snapshot().terms();
        if (terms.requiredScope() != null && !buyer.scopes().contains(terms.requiredScope())) {
            return NOT_INVITED;
        }
        if (!terms.onePerBuyer() && !IdempotencyKey.isWellFormed(claimant.key())) {
            return NO_KEY;
        }
        if (claim.intent() == Intent.ENTRY) {
            return null;
        }
        if (supply.isSoldOutFor(claimant)) {
            return supply.anyoneWaits() ? ENTRY_REQUIRED : SOLD_OUT;
        }
        Answer answer = answersOf(sale).getIfPresent(new Who(sale, claimant));
        return answer != null && answer.level().equals(supply.level())
                ? answer.refusal().get()
                : null;
    }

    /** Only a guess, since the buyer may have left through another gateway. */
    boolean hasEntered(Verdict.Admitted claim) {
        return claim.intent() == Intent.ENTRY
                && requireNonNull(entrants.get(claim.sale().ref().lane()))
                                .getIfPresent(new Who(claim.sale(), claim.claimant()))
                        != null;
    }

    public void rememberEntrant(Verdict.Admitted entry) {
        requireNonNull(entrants.get(entry.sale().ref().lane())).put(new Who(entry.sale(), entry.claimant()), true);
    }

    public void rememberHolder(Verdict.Admitted claim, String orderId) {
        remember(claim, Suppliers.memoize(() -> Refusal.of(Problem.alreadyPurchased(orderId))));
    }

    /** Of a buyer whom the filter of holders could not clear. */
    public void rememberSoldOut(Verdict.Admitted claim) {
        if (claim.supply().isSoldOut()) {
            remember(claim, () -> SOLD_OUT);
        }
    }

    private void remember(Verdict.Admitted claim, Supplier<Refusal> refusal) {
        StockLevel level = claim.supply().level();
        if (level != null) {
            answersOf(claim.sale()).put(new Who(claim.sale(), claim.claimant()), new Answer(level, refusal));
        }
    }

    private Cache<Who, Answer> answersOf(KnownSale sale) {
        return requireNonNull(answers.get(sale.ref().lane()));
    }

    private static <T> Cache<Who, T> boundedCache() {
        return Caffeine.newBuilder()
                .maximumSize(BUYERS_REMEMBERED_MAX)
                .executor(Runnable::run)
                .build();
    }
}
