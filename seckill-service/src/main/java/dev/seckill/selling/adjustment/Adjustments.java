package dev.seckill.selling.adjustment;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.seckill.common.caller.Caller;
import dev.seckill.common.feed.SaleSnapshot;
import dev.seckill.common.id.SaleRef;
import dev.seckill.common.problem.Code;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.request.IdempotencyKey;
import dev.seckill.common.time.Now;
import dev.seckill.selling.audit.AuditLog;
import dev.seckill.selling.catalogue.Catalogue;
import dev.seckill.selling.sale.Sale;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** The catalogue's record of stock adjustments. One that is recorded is settled, whatever crashes meanwhile. */
@Component
public class Adjustments {
    private final Catalogue catalogue;
    private final AdjustmentRows rows;
    private final AuditLog audit;

    Adjustments(Catalogue catalogue, AdjustmentRows rows, AuditLog audit) {
        this.audit = audit;
        this.catalogue = catalogue;
        this.rows = rows;
    }

    /** Records a new adjustment, or finds the one that has this key. */
    @CanIgnoreReturnValue
    public StockAdjustment ask(Caller operator, Sale sale, String key, int delta) {
        String saleId = sale.ref().id();
        return catalogue.inTransaction(sale.ref().lane(), () -> {
            AdjustmentRows.SaleStock locked = rows.lockSale(saleId);
            Optional<StockAdjustment> earlier = rows.find(saleId, key);
            if (earlier.isPresent()) {
                return earlier.filter(same -> same.delta() == delta).orElseThrow(IdempotencyKey::reused);
            }
            if (sale.hasEnded() || locked.switchPosition().isFinal()) {
                throw Problem.of(Code.WRONG_STATE, "The sale has ended, so its stock cannot change.")
                        .raise();
            }
            if (locked.stock() == SaleSnapshot.UNLIMITED) {
                throw Problem.of(Code.WRONG_STATE, "The sale's stock has no limit to adjust.")
                        .raise();
            }
            long raises = rows.pending(saleId).stream()
                    .mapToLong(pending -> Math.max(0, pending.delta()))
                    .sum();
            if (locked.stock() + raises + delta > Sale.STOCK_MAX) {
                throw Problem.invalid("delta", "would take the stock past its limit of " + Sale.STOCK_MAX)
                        .raise();
            }
            var added = new StockAdjustment(rows.lastNumber(saleId) + 1, delta, StockAdjustment.Status.PENDING);
            rows.add(saleId, added.number(), key, delta, Now.instant());
            audit.addToTransaction(operator, "sale.adjust-stock", saleId, Map.of("delta", delta));
            return added;
        });
    }

    public List<StockAdjustment> pending(SaleRef sale) {
        return catalogue.in(sale.lane(), () -> rows.pending(sale.id()));
    }

    public void forget(SaleRef sale) {
        catalogue.in(sale.lane(), () -> rows.deleteAll(sale.id()));
    }

    void settle(SaleRef sale, StockAdjustment adjustment, boolean applied) {
        StockAdjustment.Status status = applied ? StockAdjustment.Status.APPLIED : StockAdjustment.Status.REFUSED;
        catalogue.in(
                sale.lane(),
                () -> rows.settle(sale.id(), adjustment.number(), status, applied ? adjustment.delta() : 0));
    }
}
