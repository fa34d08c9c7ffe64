package dev.seckill.selling.adjustment;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.seckill.common.caller.Caller;
import dev.seckill.common.feed.SaleSnapshot;
import dev.seckill.common.id.SaleRef;
import dev.seckill.common.problem.ErrorCode;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.request.IdempotencyKey;
import dev.seckill.selling.audit.AuditService;
import dev.seckill.selling.catalogue.CatalogueDatabase;
import dev.seckill.selling.sale.Sale;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.springframework.stereotype.Service;

/**
 * Records stock adjustments in the catalogue. A recorded adjustment is always settled eventually, even after a crash.
 */
@Service
public class StockAdjustmentService {
    private final CatalogueDatabase catalogue;
    private final StockAdjustmentMapper mapper;
    private final AuditService audit;
    private final Clock clock;

    StockAdjustmentService(CatalogueDatabase catalogue, StockAdjustmentMapper mapper, AuditService audit, Clock clock) {
        this.audit = audit;
        this.catalogue = catalogue;
        this.mapper = mapper;
        this.clock = clock;
    }

    /** Records a new adjustment, or returns the existing one with this idempotency key. */
    @CanIgnoreReturnValue
    public StockAdjustment request(Caller operator, Sale sale, String key, int delta) {
        String saleId = sale.ref().id();
        return catalogue.inTransaction(sale.ref().lane(), () -> {
            StockAdjustmentMapper.SaleStock locked = mapper.lockSale(saleId);
            Optional<StockAdjustment> earlier = mapper.find(saleId, key);
            if (earlier.isPresent()) {
                return earlier.filter(same -> same.delta() == delta).orElseThrow(IdempotencyKey::reused);
            }
            if (sale.hasEndedAt(clock.instant()) || locked.switchPosition().isFinal()) {
                throw Problem.of(ErrorCode.WRONG_STATE, "The sale has ended, so its stock cannot change.")
                        .toException();
            }
            if (locked.stock() == SaleSnapshot.UNLIMITED) {
                throw Problem.of(ErrorCode.WRONG_STATE, "The sale's stock has no limit to adjust.")
                        .toException();
            }
            long raises = mapper.pending(saleId).stream()
                    .mapToLong(pending -> Math.max(0, pending.delta()))
                    .sum();
            if (locked.stock() + raises + delta > Sale.STOCK_MAX) {
                throw Problem.invalid("delta", "would take the stock past its limit of " + Sale.STOCK_MAX)
                        .toException();
            }
            var added = new StockAdjustment(
                    mapper.lastNumber(saleId) + 1, delta, StockAdjustment.Status.PENDING, operator.subject());
            mapper.add(saleId, added.number(), key, delta, clock.instant(), operator.subject());
            return added;
        });
    }

    /** Records the adjustment that brings the stock to this total. The caller must have locked the sale. */
    public void addToTransaction(Caller operator, Sale sale, int total) {
        String saleId = sale.ref().id();
        int delta = total
                - sale.snapshot().stock()
                - mapper.pending(saleId).stream()
                        .mapToInt(StockAdjustment::delta)
                        .sum();
        if (delta != 0) {
            mapper.add(
                    saleId,
                    mapper.lastNumber(saleId) + 1,
                    UUID.randomUUID().toString(),
                    delta,
                    clock.instant(),
                    operator.subject());
        }
    }

    public List<StockAdjustment> pending(SaleRef sale) {
        return catalogue.in(sale.lane(), () -> mapper.pending(sale.id()));
    }

    public void forget(SaleRef sale) {
        catalogue.in(sale.lane(), () -> mapper.deleteAll(sale.id()));
    }

    void settle(SaleRef sale, StockAdjustment adjustment, boolean applied) {
        StockAdjustment.Status status = applied ? StockAdjustment.Status.APPLIED : StockAdjustment.Status.REFUSED;
        catalogue.inTransaction(sale.lane(), () -> {
            boolean isFirst =
                    mapper.settle(sale.id(), adjustment.number(), status, applied ? adjustment.delta() : 0) > 0;
            String operator = adjustment.operator();
            if (isFirst && operator != null) {
                audit.addToTransaction(
                        operator,
                        applied ? "sale.adjust-stock" : "sale.adjust-stock-refused",
                        sale.id(),
                        Map.of("delta", adjustment.delta()));
            }
            return isFirst;
        });
    }
}
