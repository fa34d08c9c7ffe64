package dev.seckill.selling.sale;

import dev.seckill.common.id.Lane;
import dev.seckill.common.id.SaleRef;
import dev.seckill.common.json.Json;
import dev.seckill.common.problem.Code;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.time.Now;
import dev.seckill.selling.catalogue.Catalogue;
import java.time.Instant;
import java.util.Optional;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.stereotype.Component;

/** Shadow twins of real sales. This is the only place where one lane reads from the other, and it never writes there. */
@Component
public class Rehearsals {
    private final Catalogue catalogue;
    private final SaleRows rows;
    private final Sales sales;

    Rehearsals(Catalogue catalogue, SaleRows rows, Sales sales) {
        this.catalogue = catalogue;
        this.rows = rows;
        this.sales = sales;
    }

    /** The twin has the real sale's id, terms and whole stock, and lasts as long. Its seed is its own. */
    public Sale open(String saleId, Instant startsAt) {
        Sale real = sales.get(Lane.REAL, saleId);
        var twin =
                new SaleRef(Lane.SHADOW, saleId, real.ref().shard(), real.ref().buckets());
        int stock = real.snapshot().stock();
        String terms = Json.write(real.terms().rehearsedAt(startsAt));
        try {
            catalogue.in(
                    Lane.SHADOW,
                    () -> rows.reuse(saleId, stock, terms, Sale.newSeed(), Now.instant()) == 1
                            ? 1
                            : rows.add(twin, stock, terms, Sale.newSeed(), null, "", Now.instant()));
        } catch (DuplicateKeyException e) {
            throw Problem.of(Code.WRONG_STATE, "The sale has a rehearsal already. Purge that first.")
                    .raise();
        }
        return sales.latest(twin);
    }

    /** Marks any shadow sale for the reconciler to remove. */
    public Optional<SaleRef> markPurged(String saleId) {
        Optional<SaleRef> twin = sales.find(Lane.SHADOW, saleId).map(Sale::ref);
        if (twin.isEmpty()) {
            // Having nothing to purge is fine, but an id that no lane knows is a 404.
            sales.get(Lane.REAL, saleId);
        }
        twin.ifPresent(sale -> catalogue.in(Lane.SHADOW, () -> rows.purge(sale.id())));
        return twin;
    }
}
