package dev.seckill.selling.sync;

import dev.seckill.common.ledger.LedgerCounters;
import dev.seckill.selling.stock.Bucket;
import dev.seckill.selling.stock.Stock;
import java.util.Optional;

/** A sale's counters in the ledger, and then in Redis. Claims flow the other way, so Redis can only be ahead. */
record Comparison(LedgerCounters ledger, Stock stock) {
    /** The totals on both sides. While they stay the same, nothing has been granted, written, freed or released. */
    record Totals(LedgerCounters ledger, long accepted, long taken) {
        boolean agree() {
            return accepted == ledger.received() && taken == ledger.allocated();
        }
    }

    Totals totals() {
        return new Totals(ledger, stock.accepted(), stock.taken());
    }

    /** A difference that no claim or release on its way could explain. */
    Optional<String> plainDrift() {
        if (ledger.epoch() == 0) {
            return Optional.of(Rebuild.NEW_SALE);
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
