package dev.seckill.gateway.filter;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.base.Suppliers;
import com.google.common.base.Ticker;
import dev.seckill.common.claim.ClaimIntent;
import dev.seckill.common.feed.StockLevel;
import dev.seckill.common.id.Claimant;
import dev.seckill.common.id.Lane;
import dev.seckill.common.problem.Problem;
import dev.seckill.gateway.filter.Verdict.Refusal;
import dev.seckill.gateway.snapshot.CachedSale;
import java.time.Duration;
import java.util.Map;
import java.util.function.Supplier;
import org.springframework.stereotype.Component;

/** Remembers what the seckill service answered each buyer, so that a repeated claim can be refused from memory. */
@Component
public class ClaimOutcomeCache {
    private static final int BUYERS_MAX = 100_000;
    private static final Duration MISTAKE_REMEMBERED = Duration.ofMinutes(1);

    private final Map<Lane, Cache<Key, Answer>> answers = Lane.each(lane -> boundedCache());
    private final Map<Lane, Cache<Key, Boolean>> entrants = Lane.each(lane -> boundedCache());

    /** This is keyed by the buyer alone, because a buyer can make up any number of idempotency keys. */
    private final Cache<Buyer, Boolean> mistaken;

    private record Buyer(CachedSale sale, String id) {
        Buyer(ClaimContext claim) {
            this(claim.sale(), claim.claimant().buyerId());
        }
    }

    private record Key(CachedSale sale, Claimant claimant) {
        Key(ClaimContext claim) {
            this(claim.sale(), claim.claimant());
        }
    }

    /** An answer stays true until a unit is freed, which changes the stock level, or until the sale is edited. */
    private record Answer(StockLevel level, long saleVersion, Supplier<Refusal> refusal) {
        boolean appliesTo(ClaimContext claim) {
            return saleVersion == claim.snapshot().version()
                    && level.equals(claim.stock().level());
        }
    }

    ClaimOutcomeCache(Ticker ticker) {
        this.mistaken = Caffeine.newBuilder()
                .maximumSize(BUYERS_MAX)
                .expireAfterWrite(MISTAKE_REMEMBERED)
                .ticker(ticker::read)
                .executor(Runnable::run)
                .build();
    }

    /** Remembers that the buyer sent a claim which could not succeed as it was written, such as for too many units. */
    public void rememberMistake(ClaimContext claim) {
        mistaken.put(new Buyer(claim), true);
    }

    public void forgetMistake(ClaimContext claim) {
        mistaken.invalidate(new Buyer(claim));
    }

    boolean hasMadeAMistake(ClaimContext claim) {
        return mistaken.getIfPresent(new Buyer(claim)) != null;
    }

    public void rememberHolder(ClaimContext claim, String orderId) {
        remember(claim, Suppliers.memoize(() -> Refusal.of(Problem.alreadyPurchased(orderId))));
    }

    /** Caches a sold-out answer. This covers a buyer who is a false positive in the Bloom filter of holders. */
    public void rememberSoldOut(ClaimContext claim) {
        if (claim.stock().isSoldOut()) {
            remember(claim, () -> BuyerFilter.SOLD_OUT);
        }
    }

    public void rememberEntrant(ClaimContext entry) {
        requireNonNull(entrants.get(entry.lane())).put(new Key(entry), true);
    }

    /** Returns the refusal that the seckill service would give again, or a pass if that is not known. */
    Verdict verdictOnRepeat(ClaimContext claim) {
        Answer answer = requireNonNull(answers.get(claim.lane())).getIfPresent(new Key(claim));
        return answer != null && answer.appliesTo(claim) ? answer.refusal().get() : Verdict.PASS;
    }

    /**
     * Returns whether the buyer has already entered the line. This is only a hint, because the buyer may have left the
     * line through another gateway.
     */
    boolean hasEntered(ClaimContext claim) {
        return claim.intent() == ClaimIntent.ENTRY
                && requireNonNull(entrants.get(claim.lane())).getIfPresent(new Key(claim)) != null;
    }

    private void remember(ClaimContext claim, Supplier<Refusal> refusal) {
        StockLevel level = claim.stock().level();
        if (level != null) {
            requireNonNull(answers.get(claim.lane()))
                    .put(new Key(claim), new Answer(level, claim.snapshot().version(), refusal));
        }
    }

    private static <T> Cache<Key, T> boundedCache() {
        return Caffeine.newBuilder()
                .maximumSize(BUYERS_MAX)
                .executor(Runnable::run)
                .build();
    }
}
