package dev.seckill.selling.sale;

import dev.seckill.common.id.Lane;
import dev.seckill.common.id.SaleRef;
import dev.seckill.common.json.Json;
import dev.seckill.common.problem.ErrorCode;
import dev.seckill.common.problem.Problem;
import dev.seckill.selling.catalogue.CatalogueDatabase;
import java.time.Clock;
import java.time.Instant;
import java.util.Optional;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.stereotype.Service;

/**
 * Manages the shadow copies of real sales. This is the only place where one lane reads from the other, and it never
 * writes to the real lane.
 */
@Service
public class RehearsalService {
    private final CatalogueDatabase catalogue;
    private final SaleMapper mapper;
    private final SaleService sales;
    private final Clock clock;

    RehearsalService(CatalogueDatabase catalogue, SaleMapper mapper, SaleService sales, Clock clock) {
        this.catalogue = catalogue;
        this.mapper = mapper;
        this.sales = sales;
        this.clock = clock;
    }

    /** Opens a shadow copy with the real sale's id, terms, full stock and duration. The copy gets its own draw seed. */
    public Sale open(String saleId, Instant startsAt) {
        Sale real = sales.get(Lane.REAL, saleId);
        var twin =
                new SaleRef(Lane.SHADOW, saleId, real.ref().shard(), real.ref().buckets());
        int stock = real.snapshot().stock();
        String terms = Json.write(real.terms().rehearsedAt(startsAt));
        try {
            catalogue.in(
                    Lane.SHADOW,
                    () -> mapper.reuse(saleId, stock, terms, Sale.newSeed(), clock.instant()) == 1
                            ? 1
                            : mapper.add(twin, stock, terms, Sale.newSeed(), null, "", clock.instant()));
        } catch (DuplicateKeyException e) {
            throw Problem.of(ErrorCode.WRONG_STATE, "The sale has a rehearsal already. Purge that first.")
                    .toException();
        }
        return sales.latest(twin);
    }

    /** Marks a shadow sale, whether or not it is a rehearsal, for the reconciler to remove. */
    public Optional<SaleRef> markPurged(String saleId) {
        Optional<SaleRef> twin = sales.find(Lane.SHADOW, saleId).map(Sale::ref);
        if (twin.isEmpty()) {
            // Having nothing to purge is fine, but an id that no lane knows is a 404.
            sales.get(Lane.REAL, saleId);
        }
        twin.ifPresent(sale -> catalogue.in(Lane.SHADOW, () -> mapper.purge(sale.id())));
        return twin;
    }
}
