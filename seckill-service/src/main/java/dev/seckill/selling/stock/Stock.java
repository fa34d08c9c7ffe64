package dev.seckill.selling.stock;

import dev.seckill.common.feed.SaleSnapshot;
import dev.seckill.common.feed.StockLevel;
import dev.seckill.common.id.SaleRef;
import java.util.List;
import java.util.function.ToLongFunction;

/** All of a sale's buckets. Each is read at a slightly different moment, so this is not an atomic snapshot. */
public record Stock(SaleRef sale, List<Bucket> buckets) {
    /** A transfer of units that one bucket has sent and the other has not yet received. */
    record Move(Bucket giver, Bucket taker) {}

    /** Returns one bucket's part when the units are shared out evenly. */
    public static int shareOf(int units, SaleRef sale, int index) {
        return units / sale.buckets() + (index < units % sale.buckets() ? 1 : 0);
    }

    /** Returns the level of a sale that has granted nothing. */
    public static StockLevel untouched(SaleSnapshot sale, long epoch) {
        return new StockLevel(sale.ref().id(), sale.stock(), holdersMark(epoch, 0), sale.awaitsDraw(), 0L);
    }

    /** Returns whether every bucket is open in the same epoch. The sums below are meaningful only if so. */
    public boolean isOpen() {
        return buckets.stream().allMatch(bucket -> bucket.isOpen() && bucket.epoch() == epoch());
    }

    /** Returns the highest epoch of any bucket. */
    public long epoch() {
        return buckets.stream().mapToLong(Bucket::epoch).max().orElseThrow();
    }

    public long size() {
        return sum(Bucket::share);
    }

    public long taken() {
        return sum(Bucket::taken);
    }

    public long accepted() {
        return sum(Bucket::accepted);
    }

    public long joined() {
        return sum(Bucket::joined);
    }

    public boolean anyoneWaits() {
        return buckets.stream().anyMatch(Bucket::anyoneWaits);
    }

    /**
     * Returns the stock minus the units taken. Unlike {@link #available}, this cannot miss a unit that is being
     * transferred.
     */
    public int left() {
        return (int) Math.max(0, size() - taken());
    }

    /** Returns the units that are available in buckets or in transit between them. */
    public long available() {
        return sum(bucket -> bucket.available() + bucket.total("sent:") - bucket.total("received:"));
    }

    /** Returns a marker that changes whenever a buyer may have become a holder. */
    public String holdersMark() {
        return holdersMark(epoch(), accepted());
    }

    /**
     * Returns whether a bucket has received more units than a later reading shows were sent to it. That can happen only
     * if the sending bucket has lost writes.
     */
    public boolean hasReceivedMoreThanSentIn(Stock later) {
        return buckets.stream()
                .anyMatch(taker ->
                        later.buckets.stream().anyMatch(giver -> taker.receivedFrom(giver) > giver.sentTo(taker)));
    }

    List<Move> halfDoneMoves() {
        return buckets.stream()
                .flatMap(giver -> buckets.stream()
                        .filter(taker -> giver.sentTo(taker) > taker.receivedFrom(giver))
                        .map(taker -> new Move(giver, taker)))
                .toList();
    }

    private long sum(ToLongFunction<Bucket> units) {
        return buckets.stream().mapToLong(units).sum();
    }

    private static String holdersMark(long epoch, long accepted) {
        return epoch + ":" + accepted;
    }
}
