package dev.seckill.selling.stock;

import static java.util.Objects.requireNonNullElse;

import com.google.common.primitives.Longs;
import java.util.List;
import java.util.Map;

/** A bucket's counters at one moment. A bucket that is missing from Redis has no fields. */
public record Bucket(int index, Map<String, String> fields, boolean hasHolds) {
    private static final List<String> ESSENTIALS =
            List.of("epoch", "version", "share", "available", "taken", "accepted", "adjustment");

    public boolean isOpen() {
        return "open".equals(fields.get("phase")) && hasHolds && fields.keySet().containsAll(ESSENTIALS);
    }

    public long epoch() {
        return number("epoch");
    }

    /** The part of the stock that the bucket was loaded with, or has been given by adjustments. */
    long share() {
        return number("share");
    }

    long available() {
        return number("available");
    }

    /** Returns the units in the live holds of the buyers whose home bucket this is. */
    long taken() {
        return number("taken");
    }

    /** Returns the total units granted in this epoch, including those freed since. */
    long accepted() {
        return number("accepted");
    }

    /** Returns the total number of entries that the bucket has accepted. */
    long joined() {
        return number("joined");
    }

    public boolean anyoneWaits() {
        return "waiting".equals(fields.get("line"));
    }

    long sentTo(Bucket taker) {
        return number("sent:" + taker.index);
    }

    long receivedFrom(Bucket giver) {
        return number("received:" + giver.index);
    }

    /**
     * Returns whether the counters balance. Every script preserves this invariant, so it holds however busy the sale
     * is.
     */
    public boolean addsUp() {
        return available() >= 0 && share() + total("received:") == available() + taken() + total("sent:");
    }

    long total(String prefix) {
        return fields.keySet().stream()
                .filter(name -> name.startsWith(prefix))
                .mapToLong(this::number)
                .sum();
    }

    private long number(String field) {
        String value = fields.get(field);
        return value == null ? 0 : requireNonNullElse(Longs.tryParse(value), -1L);
    }
}
