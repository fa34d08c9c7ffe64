package dev.seckill.ordering.line;

import com.google.common.hash.HashFunction;
import com.google.common.hash.Hashing;
import dev.seckill.common.id.OrderId;
import dev.seckill.common.id.SaleRef;
import dev.seckill.common.message.EntryAccepted;
import dev.seckill.ordering.order.Order;
import dev.seckill.ordering.sale.SaleRow;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Updates some buyers' entries in a sale whose row is locked. A message that has been seen before changes nothing. */
public final class LineUpdate {
    private final SaleRef ref;

    private final @Nullable HashFunction draw;
    private final Map<String, Entry> latest = new HashMap<>();
    private final Map<String, Entry> changed = new TreeMap<>();
    private long arrivals;

    LineUpdate(SaleRef ref, SaleRow sale, List<Entry> stored) {
        this.ref = ref;

        this.arrivals = sale.arrivals();
        String seed = sale.seed();
        // Once the seed is public, a delayed entry can only join the line behind the draw's entries.
        this.draw = seed == null || sale.drawsAt() == null
                ? null
                : Hashing.hmacSha256(HexFormat.of().parseHex(seed));
        stored.forEach(entry -> latest.put(entry.buyerId(), entry));
    }

    public void apply(EntryAccepted message) {
        Instant at = Instant.ofEpochMilli(message.atMillis());
        Entry before = latest.get(message.buyerId());
        if (message.step().joins()) {
            if (before == null || (before.status() != Entry.Status.WAITING && at.isAfter(before.enteredAt()))) {
                put(new Entry(
                        ticketFor(message),
                        message.buyerId(),
                        message.orderId(),
                        message.quantity(),
                        message.reference(),
                        message.maxPrice(),
                        Entry.Status.WAITING,
                        at));
            }
        } else if (before != null && before.status() == Entry.Status.WAITING && !at.isBefore(before.enteredAt())) {
            put(before.withStatus(
                    message.step() == EntryAccepted.Step.LEFT ? Entry.Status.LEFT : Entry.Status.PASSED_OVER,
                    before.orderId()));
        }
    }

    /** Applies a newly written order to its buyer's entry, and returns whether the entry won that order. */
    public boolean isWonBy(Order order) {
        Entry entry = latest.get(order.buyerId());
        if (entry == null
                || (entry.status() != Entry.Status.WAITING && !entry.orderId().equals(order.id()))) {
            return false;
        }
        if (order.holdsUnits()) {
            put(entry.withStatus(Entry.Status.WON, order.id()));
        } else if (entry.orderId().equals(order.id())) {
            // The rejected claim has used up the order id, so the entry gets a new one and keeps its place.
            put(entry.withStatus(
                    entry.status(), OrderId.next(ref, entry.enteredAt()).value()));
        }
        return order.holdsUnits();
    }

    Collection<Entry> changedEntries() {
        return changed.values();
    }

    long arrivals() {
        return arrivals;
    }

    private String ticketFor(EntryAccepted message) {
        return draw != null && message.step() == EntryAccepted.Step.ENTERED_DRAW
                ? Entry.ticketInDraw(draw, message.buyerId())
                : Entry.ARRIVED + HexFormat.of().toHexDigits(++arrivals);
    }

    private void put(Entry entry) {
        latest.put(entry.buyerId(), entry);
        changed.put(entry.ticket(), entry);
    }
}
