package dev.seckill.selling.admin;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.seckill.common.caller.Caller;
import dev.seckill.common.feed.SaleSnapshot;
import dev.seckill.common.id.Lane;
import dev.seckill.common.ledger.LedgerApi;
import dev.seckill.common.ledger.LedgerCounters;
import dev.seckill.common.ledger.LedgerTotals;
import dev.seckill.common.ledger.Money;
import dev.seckill.common.problem.Code;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.web.CalledBy;
import dev.seckill.selling.sale.Sale;
import dev.seckill.selling.sale.Sales;
import dev.seckill.selling.stock.Buckets;
import dev.seckill.selling.stock.Stock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

/** Where a sale's units are. Each figure is counted where it lives, so their sum is a real check. */
@RestController
@CalledBy(Caller.Kind.OPERATOR)
class BooksRoute {
    /** A freed unit is in neither store's count while its release is on the way, so a first miss proves nothing. */
    private static final int LOOKS = 8;

    private static final Duration BETWEEN_LOOKS = Duration.ofMillis(100);

    private final Sales sales;
    private final Buckets buckets;
    private final LedgerApi ledger;

    /** Where the stock has no limit, the counts that depend on it are left out. */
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

    /** A payment in another currency than the sale's is owed back whole, and is not added to the rest. */
    record Books(@JsonUnwrapped Units units, @JsonUnwrapped Money money, List<Money> otherCurrencies) {}

    BooksRoute(Sales sales, Buckets buckets, LedgerApi ledger) {
        this.sales = sales;
        this.buckets = buckets;
        this.ledger = ledger;
    }

    @GetMapping("/api/v1/admin/sales/{id}/books")
    Books books(Lane lane, @PathVariable String id) {
        Sale sale = sales.get(lane, id);
        String currency = sale.terms().currency();
        Units units = units(lane, id);
        List<Money> money = ledger.money(sale.ref());
        return new Books(
                units,
                money.stream()
                        .filter(sum -> sum.currency().equals(currency))
                        .findFirst()
                        .orElse(Money.none(currency)),
                money.stream().filter(sum -> !sum.currency().equals(currency)).toList());
    }

    private Units units(Lane lane, String id) {
        Instant deadline = Instant.now().plus(BETWEEN_LOOKS.multipliedBy(LOOKS));
        Optional<Units> books = count(sales.get(lane, id));
        while (books.filter(Units::balanced).isEmpty() && Instant.now().isBefore(deadline)) {
            Uninterruptibles.sleepUninterruptibly(BETWEEN_LOOKS);
            books = count(sales.get(lane, id));
        }
        return books.orElseThrow(() -> Problem.of(Code.UNAVAILABLE, "The sale is being rebuilt. Try again.")
                .raise());
    }

    private Optional<Units> count(Sale sale) {
        // The ledger first: a claim that is written between the two reads then counts as queued, and only once.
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
                sale.hasEnded()
                        ? Units.of(sale.snapshot(), totals, 0, queued, unallocated - queued)
                        : Units.of(sale.snapshot(), totals, stock.available(), queued, 0));
    }
}
