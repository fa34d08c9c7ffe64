package dev.seckill.ordering.order;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.base.Strings;
import dev.seckill.common.message.Event;
import dev.seckill.common.message.OrderEvent;
import dev.seckill.ordering.ledger.SaleRow;
import dev.seckill.ordering.ledger.SaleRows;
import dev.seckill.ordering.outbox.EventOutbox;
import dev.seckill.ordering.shard.Transaction;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/**
 * Every change of a written order's status: one guarded update, with its event in the same transaction. The caller
 * has locked the orders. Order rows are always locked before their sale's row.
 */
@Component
public class Transitions {
    private static final Logger log = LoggerFactory.getLogger(Transitions.class);

    private final EventOutbox outbox;

    Transitions(EventOutbox outbox) {
        this.outbox = outbox;
    }

    public void pay(Transaction tx, Order order, @Nullable String method, Instant now) {
        requireOne(tx.rows(OrderRows.class).pay(order.table(), order.id(), method, now), order);
        paid(tx, saleOf(tx, order), List.of(order), now);
    }

    /** Orders that a line has won for buyers, who do not know yet. */
    public void won(Transaction tx, SaleRow sale, List<Order> orders, Instant now) {
        announce(tx, sale, orders, "won", false, now);
    }

    /** What follows payment. Orders that cost nothing are written as paid, and come straight here. */
    public void paid(Transaction tx, SaleRow sale, List<Order> orders, Instant now) {
        if (sale.voucher()) {
            List<VoucherRows.Issued> codes = orders.stream()
                    .map(order -> new VoucherRows.Issued(VoucherCodes.next(), order.id(), null))
                    .toList();
            tx.rows(VoucherRows.class).add(sale.id(), codes);
            tx.rows(VoucherRows.class).giveToOrders(sale.shardTable(), codes);
        }
        announce(tx, sale, orders, "paid", false, now);
    }

    public void redeem(Transaction tx, SaleRow sale, Order order, Instant now) {
        requireOne(tx.rows(OrderRows.class).redeem(sale.shardTable(), order.id(), now), order);
        announce(tx, sale, List.of(order), "redeemed", false, now);
    }

    /** An order that cost nothing has no refund record. */
    public void beginRefund(Transaction tx, SaleRow sale, Order order, @Nullable String refundId, Instant now) {
        requireOne(tx.rows(OrderRows.class).beginRefund(sale.shardTable(), order.id(), refundId, now), order);
        announce(tx, sale, List.of(order), "refunding", false, now);
    }

    public void endRefund(Transaction tx, Order order, Instant now) {
        requireOne(tx.rows(OrderRows.class).endRefund(order.table(), order.id(), now), order);
        announce(tx, saleOf(tx, order), List.of(order), "refunded", false, now);
    }

    public void restock(Transaction tx, SaleRow sale, Order order, Instant now) {
        requireOne(tx.rows(OrderRows.class).restock(sale.shardTable(), order.id(), now), order);
        tx.rows(SaleRows.class).free(sale.id(), order.quantity());
        announce(tx, sale, List.of(order), "restocked", true, now);
    }

    void cancel(Transaction tx, Order order, String reason, Instant now) {
        free(tx, saleOf(tx, order), List.of(order), OrderStatus.CANCELLED, reason, now);
    }

    void expire(Transaction tx, SaleRow sale, List<Order> orders, Instant now) {
        free(tx, sale, orders, OrderStatus.EXPIRED, "PAYMENT_TIMEOUT", now);
    }

    /** Not locked. */
    public static SaleRow saleOf(Transaction tx, Order order) {
        return tx.rows(SaleRows.class).find(order.saleId()).orElseThrow();
    }

    private void free(
            Transaction tx, SaleRow sale, List<Order> orders, OrderStatus status, String reason, Instant now) {
        List<String> ids = orders.stream().map(Order::id).toList();
        checkState(
                tx.rows(OrderRows.class).free(sale.shardTable(), ids, status, reason, now) == ids.size(),
                "Not all of %s were awaiting payment",
                ids);
        tx.rows(SaleRows.class)
                .free(sale.id(), orders.stream().mapToInt(Order::quantity).sum());
        announce(tx, sale, orders, status.name().toLowerCase(Locale.ROOT), true, now);
    }

    private void announce(
            Transaction tx, SaleRow sale, List<Order> orders, String step, boolean unitsFreed, Instant now) {
        if (orders.isEmpty()) {
            return;
        }
        outbox.add(
                tx,
                orders.stream()
                        .map(order -> new OrderEvent(
                                Event.VERSION,
                                order.id() + "-" + step,
                                "order." + step,
                                now,
                                order.id(),
                                sale.id(),
                                sale.productId(),
                                order.buyerId(),
                                order.quantity(),
                                order.amount(),
                                order.currency(),
                                order.reference(),
                                Strings.emptyToNull(order.claimKey()),
                                order.expiresAt(),
                                unitsFreed))
                        .toList());
        tx.afterCommit(() -> orders.forEach(order -> log.atInfo()
                .addKeyValue("orderId", order.id())
                .addKeyValue("lane", tx.database().lane().label())
                .log("Order {} is {}", order.id(), step)));
    }

    private static void requireOne(int rowsChanged, Order order) {
        checkState(rowsChanged == 1, "%s was not in the status that the change needs", order.id());
    }
}
