package dev.seckill.loadtest.audit;

import dev.seckill.loadtest.client.Books;
import dev.seckill.loadtest.store.Bucket;
import dev.seckill.loadtest.store.Ledger;
import dev.seckill.loadtest.store.StoredSale;
import java.util.List;
import java.util.stream.Stream;

/** A sale in all its stores. The catalogue, each bucket and the ledger were read one after another. */
public record SaleSnapshot(StoredSale sale, List<Bucket> buckets, Ledger ledger) {

    public int stock() {
        return ledger.counters().stock();
    }

    public int available() {
        return sale.hasEnded()
                ? 0
                : buckets.stream().mapToInt(Bucket::available).sum();
    }

    public int queued() {
        return liveHolds()
                .filter(hold -> ledger.order(hold.orderId()).isEmpty())
                .mapToInt(Bucket.Hold::quantity)
                .sum();
    }

    public int pendingPayment() {
        return ledger.units(Ledger.Order::awaitsPayment);
    }

    public int sold() {
        return ledger.units(Ledger.Order::isSold);
    }

    /** Returns the units left over when the sale ended. No store counts them, so they are derived from the rest. */
    public int unsold() {
        return sale.hasEnded() ? Math.max(0, stock() - queued() - pendingPayment() - sold()) : 0;
    }

    /** Returns the same figures that the services report, for comparison with them. */
    public Books books() {
        int counted = available() + queued() + pendingPayment() + sold() + unsold();
        return new Books(stock(), available(), queued(), pendingPayment(), sold(), unsold(), counted == stock());
    }

    Stream<Bucket.Hold> liveHolds() {
        return buckets.stream().flatMap(Bucket::liveHolds);
    }
}
