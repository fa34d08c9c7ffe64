package dev.seckill.selling.reconcile;

import dev.seckill.common.ledger.LedgerCounters;
import dev.seckill.selling.stock.Bucket;
import dev.seckill.selling.stock.Stock;
import java.util.Optional;

/**
 * A sale's counters, read first from the ledger and then from Redis. Claims flow from Redis to the ledger, so Redis can
 * only be ahead.
 */
record CounterComparison(LedgerCounters ledger, Stock stock) {
    /** The totals of both stores. While they are unchanged, nothing has been granted, written, freed or released. */
    record Totals(LedgerCounters ledger, long accepted, long taken) {
        boolean agree() {
            return accepted == ledger.received() && taken == ledger.allocated();
        }
    }

    Totals totals() {
        return new Totals(ledger, stock.accepted(), stock.taken());
    }

    /** Describes a difference that no claim or release in flight could explain, or returns empty if there is none. */
    Optional<String> certainDrift() {
        if (ledger.epoch() == 0) {
            return Optional.of(StockRebuilder.NEW_SALE);
        }
        if (!stock.isOpen() || stock.epoch() != ledger.epoch()) {
            return Optional.of("a bucket is missing, fenced or in another epoch");
        }
        if (ledger.rejected() > 0) {
            return Optional.of("the ledger has rejected a claim");
        }
        if (ledger.received() > stock.accepted()) {
            return Optional.of("the ledger has claims that Redis has lost");
        }
        return stock.buckets().stream().allMatch(Bucket::addsUp)
                ? Optional.empty()
                : Optional.of("a bucket does not add up");
    }
}
