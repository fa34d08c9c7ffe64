package dev.seckill.selling.stock;

import dev.seckill.common.id.SaleRef;
import java.util.List;
import java.util.function.ToLongFunction;

/** All of a sale's buckets, each read at a moment of its own. */
public record Stock(SaleRef sale, List<Bucket> buckets) {
    /** Units that one bucket has sent and the other has not yet taken in. */
    record Move(Bucket giver, Bucket taker) {}

    /** Only then do the sums below mean anything. */
    public boolean isOpen() {
        return buckets.stream().allMatch(bucket -> bucket.isOpen() && bucket.epoch() == epoch());
    }

    /** The highest that any bucket has seen. */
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

    /** The stock less the units taken. Unlike {@link #available}, a unit on the move cannot hide from it. */
    public int left() {
        return (int) Math.max(0, size() - taken());
    }

    /** Units lying in buckets, and on their way between them. */
    public long available() {
        return sum(bucket -> bucket.available() + bucket.total("sent:") - bucket.total("received:"));
    }

    /** Changes whenever a buyer may have joined the holders. */
    public String holdersMark() {
        return epoch() + ":" + accepted();
    }

    /** Against a later reading, a bucket can have received more than was sent only if the giver has lost writes. */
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
}
