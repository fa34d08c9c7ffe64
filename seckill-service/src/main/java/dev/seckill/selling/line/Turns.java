package dev.seckill.selling.line;

import com.google.common.collect.Lists;
import dev.seckill.common.claim.ClaimOutcome;
import dev.seckill.common.id.Claimant;
import dev.seckill.common.id.SaleRef;
import dev.seckill.common.ledger.LedgerApi;
import dev.seckill.common.ledger.Waiter;
import dev.seckill.common.problem.Code;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.redis.Hold;
import dev.seckill.selling.blacklist.BannedBuyers;
import dev.seckill.selling.claim.ClaimStock;
import dev.seckill.selling.stock.Buckets;
import dev.seckill.selling.stock.Holds;
import dev.seckill.selling.stock.Stock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.springframework.stereotype.Component;

/**
 * Claims a sale's free units for the first in its line whom they are enough for. The choice follows from the line and
 * the stock alone, so after a crash, or on two instances at once, the same buyers win.
 */
@Component
class Turns {
    private static final int WAITERS_PER_PAGE = 250;

    private final LedgerApi ledger;
    private final Buckets buckets;
    private final Holds holds;
    private final BannedBuyers banned;
    private final ClaimStock claimStock;
    private final LeaveLine leaveLine;

    Turns(
            LedgerApi ledger,
            Buckets buckets,
            Holds holds,
            BannedBuyers banned,
            ClaimStock claimStock,
            LeaveLine leaveLine) {
        this.ledger = ledger;
        this.buckets = buckets;
        this.holds = holds;
        this.banned = banned;
        this.claimStock = claimStock;
        this.leaveLine = leaveLine;
    }

    /** False if it was interrupted, and must start again from the head. */
    boolean serve(SaleRef sale) {
        String after = "";
        int expected = buckets.read(sale).left();
        while (true) {
            Instant now = Instant.now();
            Stock stock = buckets.read(sale);
            // A unit that was freed meanwhile may be enough for someone further up.
            if (!stock.isOpen() || stock.left() > expected) {
                return false;
            }
            List<Waiter> page =
                    stock.left() == 0 ? List.of() : ledger.waiting(sale, after, stock.left(), WAITERS_PER_PAGE);
            if (page.isEmpty()) {
                return true;
            }
            List<Waiter> chosen = choose(stock, page);
            if (!buckets.read(sale).holdersMark().equals(stock.holdersMark()) || !claim(sale, chosen, now)) {
                return false;
            }
            expected = stock.left() - chosen.stream().mapToInt(Waiter::quantity).sum();
            after = page.getLast().ticket();
        }
    }

    private List<Waiter> choose(Stock stock, List<Waiter> page) {
        SaleRef sale = stock.sale();
        Map<String, Hold> held = holds.of(sale, Lists.transform(page, waiter -> new Claimant(waiter.buyerId(), "")));
        Set<String> barred = banned.among(sale.lane(), Lists.transform(page, Waiter::buyerId));
        List<Waiter> chosen = new ArrayList<>();
        List<Waiter> passedOver = new ArrayList<>();
        int units = stock.left();
        for (Waiter waiter : page) {
            Hold hold = held.get(waiter.buyerId());
            // Their order is on its way to the ledger, which will then know that they have won.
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

    /** Whether each got their units. One whom the sale's terms now shut out is passed over. */
    private boolean claim(SaleRef sale, List<Waiter> chosen, Instant turn) {
        List<ClaimOutcome> outcomes = chosen.isEmpty() ? List.of() : claimStock.claimFor(sale, chosen, turn);
        leaveLine.passOver(
                sale,
                IntStream.range(0, chosen.size())
                        .filter(i -> outcomes.get(i) instanceof ClaimOutcome.Refused(Problem why)
                                && Set.of(Code.INVALID_REQUEST, Code.ALREADY_PURCHASED)
                                        .contains(why.code()))
                        .mapToObj(chosen::get)
                        .toList());
        return outcomes.stream().allMatch(ClaimOutcome.Granted.class::isInstance);
    }
}
