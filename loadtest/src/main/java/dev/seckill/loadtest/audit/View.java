package dev.seckill.loadtest.audit;

import dev.seckill.loadtest.client.Books;
import java.util.List;
import java.util.stream.Stream;

/** A sale in all its stores. The catalogue, each bucket and the ledger were read one after another. */
public record View(Sale sale, List<Bucket> buckets, Ledger ledger) {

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

    /** No store counts these: they are what the end of the sale left over. */
    public int unsold() {
        return sale.hasEnded() ? Math.max(0, stock() - queued() - pendingPayment() - sold()) : 0;
    }

    /** In the form that the services report. */
    public Books books() {
        int counted = available() + queued() + pendingPayment() + sold() + unsold();
        return new Books(stock(), available(), queued(), pendingPayment(), sold(), unsold(), counted == stock());
    }

    Stream<Bucket.Hold> liveHolds() {
        return buckets.stream().flatMap(Bucket::liveHolds);
    }
}
