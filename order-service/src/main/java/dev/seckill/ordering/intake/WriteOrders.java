package dev.seckill.ordering.intake;

import static java.util.Comparator.comparingLong;

import dev.seckill.common.id.Lane;
import dev.seckill.common.id.OrderId;
import dev.seckill.common.message.Accepted;
import dev.seckill.common.message.ClaimAccepted;
import dev.seckill.common.message.EntryAccepted;
import dev.seckill.common.metrics.Metrics;
import dev.seckill.common.time.Now;
import dev.seckill.common.time.SqlTimes;
import dev.seckill.ordering.ledger.SaleRow;
import dev.seckill.ordering.ledger.SaleRows;
import dev.seckill.ordering.line.Line;
import dev.seckill.ordering.order.Order;
import dev.seckill.ordering.order.OrderStatus;
import dev.seckill.ordering.order.Transitions;
import dev.seckill.ordering.shard.DatabaseId;
import dev.seckill.ordering.shard.Shards;
import dev.seckill.ordering.shard.Transaction;
import io.prometheus.metrics.core.metrics.Histogram;
import java.sql.SQLException;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;
import org.springframework.stereotype.Component;

/** Writes a batch of one sale's claims and entries in one transaction. A claim that it has seen before changes nothing. */
@Component
class WriteOrders {
    private static final Logger log = LoggerFactory.getLogger(WriteOrders.class);

    private final Shards shards;
    private final Transitions transitions;
    private final Histogram delays;

    WriteOrders(Shards shards, Transitions transitions, Metrics metrics) {
        this.shards = shards;
        this.transitions = transitions;
        this.delays = metrics.seconds(
                "seckill_claim_to_order_seconds", "From a claim until its order is written.", "lane", "status");
    }

    /** False if the database has no such sale. */
    boolean write(DatabaseId database, String saleId, List<? extends Accepted> batch) {
        return shards.write(database, tx -> {
            Optional<SaleRow> sale = tx.rows(SaleRows.class).lock(saleId);
            if (sale.isPresent()) {
                write(tx, sale.get(), batch, Now.instant());
            }
            return sale.isPresent();
        });
    }

    private void write(Transaction tx, SaleRow sale, List<? extends Accepted> batch, Instant now) throws SQLException {
        List<ClaimAccepted> claims = only(ClaimAccepted.class, batch);
        List<Order> orders = claims.isEmpty() ? List.of() : writeClaims(tx, sale, claims, now);
        List<Order> won = List.of();
        if (sale.waitlist() || claims.size() < batch.size()) {
            var line = new Line(tx, sale, batch.stream().map(Accepted::buyerId).toList());
            only(EntryAccepted.class, batch).stream()
                    .sorted(comparingLong(EntryAccepted::atMillis))
                    .forEach(line::take);
            won = orders.stream().filter(line::isWonBy).toList();
            line.save();
        }
        transitions.won(tx, sale, won, now);
        List<Order> free = orders.stream()
                .filter(order -> order.status() == OrderStatus.PAID)
                .toList();
        if (!free.isEmpty()) {
            transitions.paid(tx, sale, free, now);
        }
        // An order that a line won bears the time of its entry, which says nothing of the queue.
        Set<Order> untimed = Set.copyOf(won);
        tx.afterCommit(() -> report(
                tx.database().lane(),
                untimed.isEmpty()
                        ? orders
                        : orders.stream()
                                .filter(order -> !untimed.contains(order))
                                .toList()));
    }

    private static List<Order> writeClaims(Transaction tx, SaleRow sale, List<ClaimAccepted> claims, Instant now)
            throws SQLException {
        IntakeRows rows = tx.rows(IntakeRows.class);
        // An order id has one buyer, so the buyers' orders include every id of this batch that is already written.
        List<String> buyers = claims.stream().map(ClaimAccepted::buyerId).toList();
        var grants = new Grants(sale, rows.ordersOf(sale.shardTable(), sale.id(), buyers), now);
        claims.forEach(grants::judge);
        if (!grants.orders().isEmpty()) {
            insert(tx, sale, grants.orders());
            grants.addTo(rows);
        }
        return grants.orders();
    }

    private static <T> List<T> only(Class<T> type, List<?> batch) {
        return batch.stream().filter(type::isInstance).map(type::cast).toList();
    }

    private void report(Lane lane, List<Order> orders) {
        long now = System.currentTimeMillis();
        for (Order order : orders) {
            delays.labelValues(lane.label(), order.status().name())
                    .observe((now - OrderId.claimedAtMillis(order.id())) / 1e3);
            log.atLevel(order.holdsUnits() ? Level.DEBUG : Level.WARN)
                    .addKeyValue("orderId", order.id())
                    .addKeyValue("lane", lane.label())
                    .log("Order {} is written as {}", order.id(), order.status());
        }
    }

    private static void insert(Transaction tx, SaleRow sale, List<Order> orders) throws SQLException {
        String sql = """
                INSERT INTO orders_%d (id, sale_id, buyer_id, claim_key, quantity, amount, currency, status, live,
                  position, reference, cancel_reason, created_at, expires_at, due_at, paid_at)
                VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)""".formatted(sale.shardTable());
        // The orders of a batch share their times, and writing one out is the dearest part of a row.
        Map<Instant, String> spelt = new HashMap<>();
        Function<@Nullable Instant, @Nullable String> utc =
                time -> time == null ? null : spelt.computeIfAbsent(time, SqlTimes::text);
        tx.batch(sql, orders, order -> {
            Instant expiresAt = order.expiresAt();
            return new @Nullable Object[] {
                order.id(),
                order.saleId(),
                order.buyerId(),
                order.claimKey(),
                order.quantity(),
                order.amount(),
                order.currency(),
                order.status().name(),
                order.holdsUnits() ? true : null,
                order.position(),
                order.reference(),
                order.cancelReason(),
                utc.apply(order.createdAt()),
                utc.apply(expiresAt),
                utc.apply(expiresAt == null ? null : expiresAt.plusSeconds(sale.paymentGraceSeconds())),
                utc.apply(order.paidAt())
            };
        });
    }
}
