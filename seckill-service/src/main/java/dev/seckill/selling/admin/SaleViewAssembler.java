package dev.seckill.selling.admin;

import dev.seckill.common.feed.StockLevel;
import dev.seckill.common.id.SaleRef;
import dev.seckill.common.ledger.LedgerApi;
import dev.seckill.common.problem.StoreUnavailableException;
import dev.seckill.common.request.VersionTags;
import dev.seckill.selling.sale.Sale;
import dev.seckill.selling.snapshot.SnapshotFeed;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Component;

/** Builds the operators' views of sales, with their stock levels unless Redis is down. */
@Component
class SaleViewAssembler {
    private final SnapshotFeed feed;
    private final LedgerApi ledger;
    private final Clock clock;

    SaleViewAssembler(SnapshotFeed feed, LedgerApi ledger, Clock clock) {
        this.feed = feed;
        this.ledger = ledger;
        this.clock = clock;
    }

    ResponseEntity<SaleView> reply(HttpStatus status, Sale sale) {
        return ResponseEntity.status(status)
                .eTag(VersionTags.of(sale.snapshot().version()))
                .body(of(List.of(sale), Map.of()).getFirst());
    }

    /** Builds the views for a list, which also says how many units each ended sale left unsold. */
    List<SaleView> forList(List<Sale> sales) {
        List<SaleRef> ended = sales.stream()
                .filter(sale -> sale.hasEndedAt(clock.instant()))
                .map(Sale::ref)
                .toList();
        try {
            return of(sales, ended.isEmpty() ? Map.of() : ledger.unallocated(ended));
        } catch (StoreUnavailableException ledgerIsDown) {
            return of(sales, Map.of());
        }
    }

    private List<SaleView> of(List<Sale> sales, Map<String, Integer> unsold) {
        try {
            return of(
                    sales,
                    unsold,
                    sale -> sale.closed()
                            ? Optional.empty()
                            : feed.read(
                                    sale.ref().lane(),
                                    StockLevel.nameOf(sale.ref().id()),
                                    StockLevel.class));
        } catch (StoreUnavailableException redisIsDown) {
            return of(sales, unsold, sale -> Optional.empty());
        }
    }

    private List<SaleView> of(
            List<Sale> sales, Map<String, Integer> unsold, Function<Sale, Optional<StockLevel>> levels) {
        return sales.stream()
                .map(sale -> SaleView.of(
                        sale, levels.apply(sale), unsold.get(sale.ref().id()), clock.instant()))
                .toList();
    }
}
