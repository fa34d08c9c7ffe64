package dev.seckill.selling.admin;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.seckill.common.caller.Caller;
import dev.seckill.common.feed.SaleSnapshot;
import dev.seckill.common.id.Lane;
import dev.seckill.common.ledger.LedgerApi;
import dev.seckill.common.ledger.LedgerCounters;
import dev.seckill.common.ledger.LedgerTotals;
import dev.seckill.common.ledger.MoneyTotals;
import dev.seckill.common.problem.ErrorCode;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.web.CalledBy;
import dev.seckill.selling.sale.Sale;
import dev.seckill.selling.sale.SaleService;
import dev.seckill.selling.stock.BucketRepository;
import dev.seckill.selling.stock.Stock;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

/**
 * Reports where a sale's units are. Each figure comes from the store that owns it, so their sum is an independent
 * check.
 */
@RestController
@CalledBy(Caller.Kind.OPERATOR)
class BooksController {
    /**
     * A freed unit is counted in neither store while its release is in flight, so a mismatch is checked several times.
     */
    private static final int ATTEMPTS = 8;

    private static final Duration POLL_INTERVAL = Duration.ofMillis(100);

    private final SaleService sales;
    private final BucketRepository buckets;
    private final LedgerApi ledger;
    private final Clock clock;

    /** A sale's units by status. If the stock is unlimited, the counts that depend on it are omitted. */
    record Units(
            @Nullable Integer stock,
            @Nullable Integer available,
            long queued,
            long pendingPayment,
            long sold,
            @Nullable Integer unsold,
            boolean balanced) {
        static Units of(SaleSnapshot sale, LedgerTotals totals, long available, long queued, long unsold) {
            int stock = totals.counters().stock();
            boolean balanced = available >= 0
                    && queued >= 0
                    && unsold >= 0
                    && available + queued + totals.pendingPayment() + totals.sold() + unsold == stock;
            return new Units(
                    sale.shown(stock),
                    sale.shown((int) available),
                    queued,
                    totals.pendingPayment(),
                    totals.sold(),
                    sale.shown((int) unsold),
                    balanced);
        }
    }

    /**
     * A sale's units and money. A payment in a currency other than the sale's is owed back in full and totalled
     * separately.
     */
    record Books(@JsonUnwrapped Units units, @JsonUnwrapped MoneyTotals money, List<MoneyTotals> otherCurrencies) {}

    BooksController(SaleService sales, BucketRepository buckets, LedgerApi ledger, Clock clock) {
        this.sales = sales;
        this.buckets = buckets;
        this.ledger = ledger;
        this.clock = clock;
    }

    @GetMapping("/api/v1/admin/sales/{id}/books")
    Books books(Lane lane, @PathVariable String id) {
        Sale sale = sales.get(lane, id);
        String currency = sale.terms().pricing().currency();
        Units units = units(lane, id);
        List<MoneyTotals> money = ledger.money(sale.ref());
        return new Books(
                units,
                money.stream()
                        .filter(sum -> sum.currency().equals(currency))
                        .findFirst()
                        .orElse(MoneyTotals.none(currency)),
                money.stream().filter(sum -> !sum.currency().equals(currency)).toList());
    }

    private Units units(Lane lane, String id) {
        Instant deadline = clock.instant().plus(POLL_INTERVAL.multipliedBy(ATTEMPTS));
        Optional<Units> books = count(sales.get(lane, id));
        while (books.filter(Units::balanced).isEmpty() && clock.instant().isBefore(deadline)) {
            Uninterruptibles.sleepUninterruptibly(POLL_INTERVAL);
            books = count(sales.get(lane, id));
        }
        return books.orElseThrow(() -> Problem.of(ErrorCode.UNAVAILABLE, "The sale is being rebuilt. Try again.")
                .toException());
    }

    private Optional<Units> count(Sale sale) {
        // The ledger is read first, so that a claim which is written between the two reads is counted once, as queued.
        LedgerTotals totals = ledger.totals(sale.ref());
        LedgerCounters counters = totals.counters();
        long unallocated = (long) counters.stock() - counters.allocated();
        if (sale.closed()) {
            return Optional.of(Units.of(sale.snapshot(), totals, 0, 0, unallocated));
        }
        Stock stock = buckets.read(sale.ref());
        if (!stock.isOpen() || stock.epoch() != counters.epoch()) {
            return Optional.empty();
        }
        long queued = stock.accepted() - counters.received();
        return Optional.of(
                sale.hasEndedAt(clock.instant())
                        ? Units.of(sale.snapshot(), totals, 0, queued, unallocated - queued)
                        : Units.of(sale.snapshot(), totals, stock.available(), queued, 0));
    }
}
