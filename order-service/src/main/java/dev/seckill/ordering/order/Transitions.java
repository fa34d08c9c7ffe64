package dev.seckill.ordering.order;

import static com.google.common.base.Preconditions.checkState;
import static java.util.stream.Collectors.groupingBy;

import dev.seckill.ordering.ledger.SaleRows;
import dev.seckill.ordering.outbox.EventOutbox;
import dev.seckill.ordering.shard.Transaction;
import java.time.Instant;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/**
 * Every change of a written order's status: one guarded update, with its event in the same transaction. The caller has
 * locked the orders. Order rows are always locked before their sale's row.
 */
@Component
public class Transitions {
    private final EventOutbox outbox;

    Transitions(EventOutbox outbox) {
        this.outbox = outbox;
    }

    public void pay(Transaction tx, int table, Order order, @Nullable String method, Instant now) {
        checkState(
                tx.rows(OrderRows.class).pay(table, order.id(), method, now) == 1,
                "%s was not awaiting payment",
                order.id());
        outbox.add(tx, List.of(order.became(OrderStatus.PAID, now)));
    }

    void cancel(Transaction tx, int table, Order order, Instant now) {
        free(tx, table, List.of(order), OrderStatus.CANCELLED, "BUYER_CANCELLED", now);
    }

    void expire(Transaction tx, int table, List<Order> orders, Instant now) {
        free(tx, table, orders, OrderStatus.EXPIRED, "PAYMENT_TIMEOUT", now);
    }

    private void free(Transaction tx, int table, List<Order> orders, OrderStatus status, String reason, Instant now) {
        List<String> ids = orders.stream().map(Order::id).toList();
        checkState(
                tx.rows(OrderRows.class).free(table, ids, status, reason, now) == ids.size(),
                "Not all of %s were awaiting payment",
                ids);
        // Sales in id order, so that two instances cannot each wait for the other's.
        orders.stream()
                .collect(groupingBy(Order::saleId, TreeMap::new, Collectors.summingInt(Order::quantity)))
                .forEach(tx.rows(SaleRows.class)::free);
        outbox.add(tx, orders.stream().map(order -> order.became(status, now)).toList());
    }
}
