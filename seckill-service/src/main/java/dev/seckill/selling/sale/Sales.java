package dev.seckill.selling.sale;

import dev.seckill.common.feed.SaleSnapshot;
import dev.seckill.common.id.Lane;
import dev.seckill.common.id.SaleIds;
import dev.seckill.common.id.SaleRef;
import dev.seckill.common.page.Page;
import dev.seckill.common.page.PageRequest;
import dev.seckill.common.problem.Code;
import dev.seckill.common.problem.Problem;
import dev.seckill.selling.catalogue.Catalogue;
import java.util.List;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** The catalogue's sales. */
@Component
public class Sales {
    private final Catalogue catalogue;
    private final SaleRows rows;

    Sales(Catalogue catalogue, SaleRows rows) {
        this.catalogue = catalogue;
        this.rows = rows;
    }

    /** Also a rehearsal that has been purged. */
    public Optional<Sale> find(Lane lane, String id) {
        return SaleIds.isWellFormed(id)
                ? catalogue.in(lane, () -> rows.find(id)).map(row -> row.in(lane))
                : Optional.empty();
    }

    public Sale get(Lane lane, String id) {
        return find(lane, id)
                .filter(sale -> !sale.isPurged())
                .orElseThrow(() -> Problem.of(Code.SALE_NOT_FOUND).raise());
    }

    public Sale latest(SaleRef sale) {
        return find(sale.lane(), sale.id()).orElseThrow();
    }

    public Page<Sale> newestFirst(Lane lane, PageRequest page) {
        long before = page.numericCursor(Long.MAX_VALUE);
        return page.pageOf(catalogue.in(lane, () -> rows.newestFirst(before, page.rowsToFetch())), SaleRows.Row::number)
                .map(row -> row.in(lane));
    }

    public List<SaleVersion> unclosed(Lane lane) {
        return catalogue.in(lane, () -> rows.versions(false));
    }

    public List<Sale> running(Lane lane) {
        return catalogue.in(lane, rows::unclosed).stream()
                .map(row -> row.in(lane))
                .filter(sale -> !sale.hasEnded())
                .toList();
    }

    public List<SaleVersion> closed(Lane lane) {
        return catalogue.in(lane, () -> rows.versions(true));
    }

    public long countClosed(Lane lane) {
        return catalogue.in(lane, rows::countClosed);
    }

    /** The sale as it then stands. One that has ended stays so. */
    public Sale turn(SaleRef sale, SaleSnapshot.Switch position) {
        catalogue.in(sale.lane(), () -> rows.turn(sale.id(), position));
        return latest(sale);
    }

    /** Does nothing if the sale has changed since. */
    public void close(Sale sale) {
        catalogue.in(
                sale.ref().lane(),
                () -> rows.close(sale.ref().id(), sale.snapshot().version()));
    }

    /** Does nothing if the sale has changed since, for its start may have moved. */
    public void markDrawn(Sale sale) {
        catalogue.in(
                sale.ref().lane(),
                () -> rows.markDrawn(sale.ref().id(), sale.snapshot().version()));
    }
}
