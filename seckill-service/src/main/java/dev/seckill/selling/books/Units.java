package dev.seckill.selling.books;

import dev.seckill.common.feed.SaleSnapshot;
import dev.seckill.common.ledger.LedgerCounters;
import dev.seckill.common.ledger.LedgerTotals;
import dev.seckill.selling.sale.Sale;
import dev.seckill.selling.stock.Stock;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Units by status. If the stock is unlimited, the counts that depend on it are omitted. */
public record Units(
        @Nullable Long stock,
        @Nullable Long available,
        long queued,
        long pendingPayment,
        long sold,
        @Nullable Long unsold,
        boolean balanced) {

    static final Units NONE = new Units(0L, 0L, 0, 0, 0, 0L, true);

    /** Counts a sale from the ledger alone, which is right if it has no queued claim. */
    static Units inLedger(Sale sale, LedgerTotals totals, Instant now) {
        long unallocated = (long) totals.counters().stock() - totals.counters().allocated();
        return sale.hasEndedAt(now) ? of(sale, totals, 0, 0, unallocated) : of(sale, totals, unallocated, 0, 0);
    }

    /**
     * Counts a sale from both stores, or returns empty while it is being rebuilt. The ledger must have been read first, so that a
     * claim which is written between the two reads is counted once, as queued.
     */
    static Optional<Units> inBothStores(Sale sale, LedgerTotals totals, Stock stock, Instant now) {
        LedgerCounters counters = totals.counters();
        if (!stock.isOpen() || stock.epoch() != counters.epoch()) {
            return Optional.empty();
        }
        long queued = stock.accepted() - counters.received();
        return Optional.of(
                sale.hasEndedAt(now)
                        ? of(sale, totals, 0, queued, (long) counters.stock() - counters.allocated() - queued)
                        : of(sale, totals, stock.available(), queued, 0));
    }

    Units unbalanced() {
        return new Units(stock, available, queued, pendingPayment, sold, unsold, false);
    }

    Units plus(Units other) {
        return new Units(
                sum(stock, other.stock),
                sum(available, other.available),
                queued + other.queued,
                pendingPayment + other.pendingPayment,
                sold + other.sold,
                sum(unsold, other.unsold),
                balanced && other.balanced);
    }

    private static Units of(Sale sale, LedgerTotals totals, long available, long queued, long unsold) {
        int stock = totals.counters().stock();
        boolean balanced = available >= 0
                && queued >= 0
                && unsold >= 0
                && available + queued + totals.pendingPayment() + totals.sold() + unsold == stock;
        return new Units(
                shown(sale, stock),
                shown(sale, available),
                queued,
                totals.pendingPayment(),
                totals.sold(),
                shown(sale, unsold),
                balanced);
    }

    private static @Nullable Long shown(Sale sale, long units) {
        return sale.snapshot().stock() == SaleSnapshot.UNLIMITED ? null : units;
    }

    private static @Nullable Long sum(@Nullable Long one, @Nullable Long other) {
        return one == null || other == null ? null : one + other;
    }
}
