package dev.seckill.selling.adjustment;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.seckill.common.id.SaleRef;
import dev.seckill.common.ledger.Adjustment;
import dev.seckill.common.ledger.Adjustment.Verdict;
import dev.seckill.common.ledger.LedgerApi;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.problem.ProblemException;
import dev.seckill.common.redis.BucketKeys;
import dev.seckill.selling.redis.LuaScripts;
import dev.seckill.selling.redis.RedisExecutor;
import dev.seckill.selling.stock.BucketRepository;
import dev.seckill.selling.stock.Stock;
import dev.seckill.selling.stock.StockTransferService;
import java.util.List;
import org.springframework.stereotype.Service;

/**
 * Applies a stock adjustment to the ledger and Redis, in an order that never lets Redis offer more units than the
 * ledger has. Each store applies an adjustment number only once, so every step is safe to repeat.
 */
@Service
public class StockAdjustmentApplier {
    private static final int GATHER_ATTEMPTS = 20;

    private final RedisExecutor redis;
    private final BucketRepository buckets;
    private final StockTransferService transfers;
    private final LedgerApi ledger;
    private final StockAdjustmentService adjustments;

    StockAdjustmentApplier(
            RedisExecutor redis,
            BucketRepository buckets,
            StockTransferService transfers,
            LedgerApi ledger,
            StockAdjustmentService adjustments) {
        this.redis = redis;
        this.buckets = buckets;
        this.transfers = transfers;
        this.ledger = ledger;
        this.adjustments = adjustments;
    }

    public void apply(SaleRef sale, StockAdjustment adjustment) {
        Verdict verdict = adjustment.delta() > 0 ? raise(sale, adjustment) : lower(sale, adjustment);
        if (verdict == Verdict.STALE) {
            throw interrupted();
        }
        adjustments.settle(sale, adjustment, verdict == Verdict.APPLIED);
    }

    private Verdict raise(SaleRef sale, StockAdjustment adjustment) {
        Verdict verdict = askLedger(sale, adjustment, Adjustment.NOT_TAKEN);
        if (verdict == Verdict.APPLIED) {
            changeInRedis(buckets.read(sale), adjustment);
        }
        return verdict;
    }

    private Verdict lower(SaleRef sale, StockAdjustment adjustment) {
        for (int attempt = 0; attempt < GATHER_ATTEMPTS; attempt++) {
            Stock stock = buckets.read(sale);
            if (changeInRedis(stock, adjustment)) {
                return askLedger(sale, adjustment, stock.epoch());
            }
            if (stock.left() < -adjustment.delta()) {
                return askLedger(sale, adjustment, Adjustment.NOT_TAKEN);
            }
            transfers.gather(stock, 0, -adjustment.delta());
        }
        throw interrupted();
    }

    /**
     * Applies the adjustment to the sale's first bucket. Returns false if that bucket has too few units for the
     * decrease.
     */
    @CanIgnoreReturnValue
    private boolean changeInRedis(Stock stock, StockAdjustment adjustment) {
        String reply = stock.isOpen()
                ? redis.await(buckets.send(
                        BucketKeys.of(stock.sale(), 0),
                        LuaScripts.ADJUST,
                        List.of(stock.epoch(), adjustment.number(), adjustment.delta())))
                : "NOT_OPEN";
        if (reply.equals("NOT_OPEN")) {
            throw interrupted();
        }
        return reply.equals("APPLIED");
    }

    private Verdict askLedger(SaleRef sale, StockAdjustment adjustment, long takenInEpoch) {
        return ledger.adjust(new Adjustment(sale, adjustment.number(), adjustment.delta(), takenInEpoch));
    }

    private static ProblemException interrupted() {
        return Problem.unavailable("The stock is changing too fast to be adjusted just now.")
                .toException();
    }
}
