package dev.seckill.selling.books;

import dev.seckill.common.caller.Caller;
import dev.seckill.common.id.Lane;
import dev.seckill.common.ledger.LedgerApi;
import dev.seckill.common.ledger.LedgerTotals;
import dev.seckill.common.problem.ErrorCode;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.web.CalledBy;
import dev.seckill.selling.sale.Sale;
import dev.seckill.selling.sale.SaleService;
import dev.seckill.selling.stock.BucketRepository;
import java.time.Clock;
import java.util.Optional;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

/** Reports where a sale's units are. Each figure comes from the store that owns it, so their sum is an independent check. */
@RestController
@CalledBy(Caller.Kind.OPERATOR)
class BooksController {

    private final SaleService sales;
    private final BucketRepository buckets;
    private final LedgerApi ledger;
    private final Clock clock;

    BooksController(SaleService sales, BucketRepository buckets, LedgerApi ledger, Clock clock) {
        this.sales = sales;
        this.buckets = buckets;
        this.ledger = ledger;
        this.clock = clock;
    }

    @GetMapping("/api/v1/admin/sales/{id}/books")
    Books books(Lane lane, @PathVariable String id) {
        Sale sale = sales.get(lane, id);
        Units units = Recount.untilBalanced(
                        clock,
                        () -> count(sales.get(lane, id)),
                        counted -> counted.filter(Units::balanced).isPresent())
                .orElseThrow(() -> Problem.of(ErrorCode.UNAVAILABLE, "The sale is being rebuilt. Try again.")
                        .toException());
        return Books.of(units, sale.terms().pricing().currency(), ledger.money(sale.ref()));
    }

    private Optional<Units> count(Sale sale) {
        LedgerTotals totals = ledger.totals(sale.ref());
        return sale.closed()
                ? Optional.of(Units.inLedger(sale, totals, clock.instant()))
                : Units.inBothStores(sale, totals, buckets.read(sale.ref()), clock.instant());
    }
}
