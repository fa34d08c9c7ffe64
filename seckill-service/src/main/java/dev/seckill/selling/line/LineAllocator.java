package dev.seckill.selling.line;

import com.google.common.collect.Lists;
import dev.seckill.common.claim.ClaimOutcome;
import dev.seckill.common.id.Claimant;
import dev.seckill.common.id.SaleRef;
import dev.seckill.common.ledger.LedgerApi;
import dev.seckill.common.ledger.WaitingEntry;
import dev.seckill.common.problem.ErrorCode;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.redis.Hold;
import dev.seckill.selling.blacklist.BannedBuyerService;
import dev.seckill.selling.claim.ClaimService;
import dev.seckill.selling.stock.BucketRepository;
import dev.seckill.selling.stock.HoldRepository;
import dev.seckill.selling.stock.Stock;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.springframework.stereotype.Component;

/**
 * Claims a sale's free units for the earliest buyers in its line whose quantity they cover. The choice depends only on
 * the line and the stock, so the same buyers win after a crash or when two instances run at once.
 */
@Component
class LineAllocator {
    private static final int WAITERS_PER_PAGE = 250;

    private final LedgerApi ledger;
    private final BucketRepository buckets;
    private final HoldRepository holds;
    private final BannedBuyerService banned;
    private final ClaimService claimService;
    private final LeaveLineService leaveLine;
    private final Clock clock;

    LineAllocator(
            LedgerApi ledger,
            BucketRepository buckets,
            HoldRepository holds,
            BannedBuyerService banned,
            ClaimService claimService,
            LeaveLineService leaveLine,
            Clock clock) {
        this.ledger = ledger;
        this.buckets = buckets;
        this.holds = holds;
        this.banned = banned;
        this.claimService = claimService;
        this.leaveLine = leaveLine;
        this.clock = clock;
    }

    /** Allocates the free units. Returns false if the pass was cut short and must restart from the head of the line. */
    boolean serve(SaleRef sale) {
        String after = "";
        int expected = buckets.read(sale).left();
        while (true) {
            Instant now = clock.instant();
            Stock stock = buckets.read(sale);
            // A unit that was freed meanwhile may be enough for a buyer earlier in the line.
            if (!stock.isOpen() || stock.left() > expected) {
                return false;
            }
            List<WaitingEntry> page =
                    stock.left() == 0 ? List.of() : ledger.waiting(sale, after, stock.left(), WAITERS_PER_PAGE);
            if (page.isEmpty()) {
                return true;
            }
            List<WaitingEntry> chosen = choose(stock, page);
            if (!buckets.read(sale).holdersMark().equals(stock.holdersMark()) || !claim(sale, chosen, now)) {
                return false;
            }
            expected = stock.left()
                    - chosen.stream().mapToInt(WaitingEntry::quantity).sum();
            after = page.getLast().ticket();
        }
    }

    private List<WaitingEntry> choose(Stock stock, List<WaitingEntry> page) {
        SaleRef sale = stock.sale();
        Map<String, Hold> held = holds.of(sale, Lists.transform(page, waiter -> new Claimant(waiter.buyerId(), "")));
        Set<String> barred = banned.among(sale.lane(), Lists.transform(page, WaitingEntry::buyerId));
        List<WaitingEntry> chosen = new ArrayList<>();
        List<WaitingEntry> passedOver = new ArrayList<>();
        int units = stock.left();
        for (WaitingEntry waiter : page) {
            Hold hold = held.get(waiter.buyerId());
            // A buyer with such a hold is skipped. Their order is queued, and the ledger will record the win when it
            // arrives.
            boolean served = hold != null && (hold.live() || hold.orderId().equals(waiter.orderId()));
            if (served || waiter.quantity() > units) {
                continue;
            }
            if (barred.contains(waiter.buyerId())) {
                passedOver.add(waiter);
            } else {
                chosen.add(waiter);
                units -= waiter.quantity();
            }
        }
        leaveLine.passOver(sale, passedOver);
        return chosen;
    }

    /**
     * Claims for the chosen buyers, and returns whether all got their units. A buyer whom the sale's terms now exclude
     * is passed over.
     */
    private boolean claim(SaleRef sale, List<WaitingEntry> chosen, Instant turn) {
        List<ClaimOutcome> outcomes = chosen.isEmpty() ? List.of() : claimService.claimFor(sale, chosen, turn);
        leaveLine.passOver(
                sale,
                IntStream.range(0, chosen.size())
                        .filter(i -> outcomes.get(i) instanceof ClaimOutcome.Refused(Problem why)
                                && Set.of(
                                                ErrorCode.INVALID_REQUEST,
                                                ErrorCode.PRICE_CHANGED,
                                                ErrorCode.LIMIT_REACHED,
                                                ErrorCode.ALREADY_PURCHASED)
                                        .contains(why.code()))
                        .mapToObj(chosen::get)
                        .toList());
        return outcomes.stream().allMatch(ClaimOutcome.Granted.class::isInstance);
    }
}
