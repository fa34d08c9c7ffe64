package dev.seckill.ordering.line;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.HashFunction;
import com.google.common.hash.Hashing;
import dev.seckill.common.id.OrderId;
import dev.seckill.common.message.EntryAccepted;
import dev.seckill.common.time.SqlTimes;
import dev.seckill.ordering.ledger.SaleRow;
import dev.seckill.ordering.order.Order;
import dev.seckill.ordering.shard.Transaction;
import java.sql.SQLException;
import java.time.Instant;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Some buyers' entries in a sale whose row is locked. A message that has been seen before changes nothing. */
public final class Line {
    private final Transaction tx;
    private final SaleRow sale;
    private final @Nullable HashFunction draw;
    private final Map<String, Entry> latest = new HashMap<>();
    private final Map<String, Entry> changed = new TreeMap<>();
    private long arrivals;

    public Line(Transaction tx, SaleRow sale, List<String> buyerIds) {
        this.tx = tx;
        this.sale = sale;
        this.arrivals = sale.arrivals();
        String seed = sale.seed();
        // Once the seed is public, an entry that was held up somewhere can only join behind.
        this.draw = seed == null || sale.drawsAt() == null
                ? null
                : Hashing.hmacSha256(HexFormat.of().parseHex(seed));
        tx.rows(EntryRows.class).ofBuyers(sale.id(), buyerIds).forEach(entry -> latest.put(entry.buyerId(), entry));
    }

    public void take(EntryAccepted message) {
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
                        Entry.Status.WAITING,
                        at));
            }
        } else if (before != null && before.status() == Entry.Status.WAITING && !at.isBefore(before.enteredAt())) {
            put(before.turned(
                    message.step() == EntryAccepted.Step.LEFT ? Entry.Status.LEFT : Entry.Status.PASSED_OVER,
                    before.orderId()));
        }
    }

    /** Takes a newly written order into account, and tells whether an entry has won it. */
    public boolean isWonBy(Order order) {
        Entry entry = latest.get(order.buyerId());
        if (entry == null
                || (entry.status() != Entry.Status.WAITING && !entry.orderId().equals(order.id()))) {
            return false;
        }
        if (order.holdsUnits()) {
            put(entry.turned(Entry.Status.WON, order.id()));
        } else if (entry.orderId().equals(order.id())) {
            // The rejected claim has used the id up. The buyer keeps their place.
            put(entry.turned(
                    entry.status(),
                    OrderId.next(sale.refIn(tx.database()), entry.enteredAt()).value()));
        }
        return order.holdsUnits();
    }

    public void save() throws SQLException {
        String sql = """
                INSERT INTO entries (sale_id, ticket, buyer_id, order_id, quantity, reference, status, entered_at)
                VALUES (?, ?, ?, ?, ?, ?, ?, ?)
                ON DUPLICATE KEY UPDATE order_id = VALUES(order_id), quantity = VALUES(quantity),
                    reference = VALUES(reference), status = VALUES(status), entered_at = VALUES(entered_at)""";
        tx.batch(sql, changed.values(), entry -> new @Nullable Object[] {
            sale.id(),
            HexFormat.of().parseHex(entry.ticket()),
            entry.buyerId(),
            entry.orderId(),
            entry.quantity(),
            entry.reference(),
            entry.status().name(),
            SqlTimes.text(entry.enteredAt())
        });
        if (arrivals > sale.arrivals()) {
            tx.rows(EntryRows.class).countArrivals(sale.id(), arrivals);
        }
    }

    private String ticketFor(EntryAccepted message) {
        return draw != null && message.step() == EntryAccepted.Step.ENTERED_DRAW
                ? Entry.DRAWN + draw.hashString(message.buyerId(), UTF_8)
                : Entry.ARRIVED + HexFormat.of().toHexDigits(++arrivals);
    }

    private void put(Entry entry) {
        latest.put(entry.buyerId(), entry);
        changed.put(entry.ticket(), entry);
    }
}
