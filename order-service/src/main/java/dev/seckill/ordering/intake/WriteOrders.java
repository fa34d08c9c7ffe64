package dev.seckill.ordering.intake;

import dev.seckill.common.message.ClaimAccepted;
import dev.seckill.common.message.OrderEvent;
import dev.seckill.common.time.Now;
import dev.seckill.ordering.ledger.SaleRow;
import dev.seckill.ordering.ledger.SaleRows;
import dev.seckill.ordering.order.Order;
import dev.seckill.ordering.order.OrderStatus;
import dev.seckill.ordering.outbox.EventOutbox;
import dev.seckill.ordering.shard.DatabaseId;
import dev.seckill.ordering.shard.Shards;
import dev.seckill.ordering.shard.Transaction;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Writes a batch of one sale's claims in one transaction. A claim that it has seen before changes nothing. */
@Component
class WriteOrders {
    private final Shards shards;
    private final EventOutbox outbox;

    WriteOrders(Shards shards, EventOutbox outbox) {
        this.shards = shards;
        this.outbox = outbox;
    }

    /** False if the database has no such sale. */
    boolean write(DatabaseId database, String saleId, List<ClaimAccepted> claims) {
        return shards.write(database, tx -> {
            Optional<SaleRow> sale = tx.rows(SaleRows.class).lock(saleId);
            if (sale.isPresent()) {
                write(tx, sale.get(), claims, Now.instant());
            }
            return sale.isPresent();
        });
    }

    private void write(Transaction tx, SaleRow sale, List<ClaimAccepted> claims, Instant now) throws SQLException {
        IntakeRows rows = tx.rows(IntakeRows.class);
        // An order id has one buyer, so the buyers' orders include every id of this batch that is already written.
        List<String> buyers = claims.stream().map(ClaimAccepted::buyerId).toList();
        var grants = new Grants(sale, rows.ordersOf(sale.shardTable(), sale.id(), buyers), now);
        claims.forEach(grants::judge);
        if (grants.orders().isEmpty()) {
            return;
        }
        insert(tx, sale, grants.orders());
        grants.addTo(rows);
        List<OrderEvent> free = grants.orders().stream()
                .filter(order -> order.status() == OrderStatus.PAID)
                .map(order -> order.became(OrderStatus.PAID, now))
                .toList();
        if (!free.isEmpty()) {
            outbox.add(tx, free);
        }
    }

    /** Plain JDBC, which the driver turns into one statement: MyBatis would look up each of the values by its name. */
    private static void insert(Transaction tx, SaleRow sale, List<Order> orders) throws SQLException {
        String sql = """
                INSERT INTO orders_%d (id, sale_id, buyer_id, quantity, amount, currency, status, live, position,
                  reference, cancel_reason, created_at, expires_at, due_at, paid_at)
                VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)""".formatted(sale.shardTable());
        try (PreparedStatement insert = tx.connection().prepareStatement(sql)) {
            for (Order order : orders) {
                Instant expiresAt = order.expiresAt();
                Object[] values = {
                    order.id(),
                    order.saleId(),
                    order.buyerId(),
                    order.quantity(),
                    order.amount(),
                    order.currency(),
                    order.status().name(),
                    order.status().holdsUnits() ? true : null,
                    order.position(),
                    order.reference(),
                    order.cancelReason(),
                    utc(order.createdAt()),
                    utc(expiresAt),
                    utc(expiresAt == null ? null : expiresAt.plusSeconds(sale.paymentGraceSeconds())),
                    utc(order.paidAt())
                };
                for (int i = 0; i < values.length; i++) {
                    insert.setObject(i + 1, values[i]);
                }
                insert.addBatch();
            }
            insert.executeBatch();
        }
    }

    private static @Nullable LocalDateTime utc(@Nullable Instant time) {
        return time == null ? null : LocalDateTime.ofInstant(time, ZoneOffset.UTC);
    }
}
