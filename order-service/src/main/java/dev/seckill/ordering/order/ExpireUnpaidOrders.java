package dev.seckill.ordering.order;

import static java.util.stream.Collectors.groupingBy;

import dev.seckill.common.loop.Loops;
import dev.seckill.common.time.Now;
import dev.seckill.ordering.ledger.SaleRow;
import dev.seckill.ordering.ledger.SaleRows;
import dev.seckill.ordering.shard.DatabaseId;
import dev.seckill.ordering.shard.Shards;
import dev.seckill.ordering.shard.Transaction;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.springframework.stereotype.Component;

/** Frees the orders whose payment window and grace time have passed. Safe on any number of instances. */
@Component
class ExpireUnpaidOrders {
    private static final Duration SWEEP_INTERVAL = Duration.ofMillis(250);

    /** No order falls due sooner than this after it is written, so an idle database need not be asked more often. */
    private static final Duration SHORTEST_WINDOW = Duration.ofSeconds(1);

    private static final int ORDERS_PER_TRANSACTION = 500;

    private final Shards shards;
    private final Transitions transitions;

    ExpireUnpaidOrders(Shards shards, Transitions transitions, Loops loops) {
        this.shards = shards;
        this.transitions = transitions;
        for (DatabaseId database : shards.databases()) {
            loops.every(SWEEP_INTERVAL, "expiry-" + database, new Sweeper(database)::sweep);
        }
    }

    private final class Sweeper {
        private final DatabaseId database;
        private final Listening listening = new Listening();
        private Instant nextLook = Instant.EPOCH;

        Sweeper(DatabaseId database) {
            this.database = database;
        }

        void sweep() {
            Instant now = Now.instant();
            if (now.isBefore(nextLook) && nextLook.isBefore(now.plus(SHORTEST_WINDOW))) {
                return;
            }
            nextLook = now.plus(SHORTEST_WINDOW);
            Queue<Integer> tables = new ArrayDeque<>();
            for (OrderRows.NextDue next :
                    shards.read(database, tx -> tx.rows(OrderRows.class).nextDue())) {
                Instant dueAt = next.dueAt();
                if (dueAt != null && dueAt.isBefore(nextLook)) {
                    nextLook = dueAt;
                }
                if (dueAt != null && !dueAt.isAfter(now)) {
                    tables.add(next.shardTable());
                }
            }
            listening.heardAt(Now.instant());
            while (!tables.isEmpty()) {
                int table = tables.remove();
                if (shards.write(database, tx -> expireBatch(tx, table)) == ORDERS_PER_TRANSACTION) {
                    tables.add(table);
                }
            }
        }

        private int expireBatch(Transaction tx, int table) {
            Instant now = Now.instant();
            OrderRows rows = tx.rows(OrderRows.class);
            List<Order> due = rows.lockDue(table, now, listening.heardAt(now).toSeconds(), ORDERS_PER_TRANSACTION);
            // Sales in id order, so that two instances cannot each wait for the other's.
            due.stream()
                    .collect(groupingBy(Order::saleId, TreeMap::new, Collectors.toList()))
                    .forEach((saleId, orders) -> {
                        SaleRow sale = tx.rows(SaleRows.class).lock(saleId).orElseThrow();
                        if (sale.holdExpiry()) {
                            rows.putOff(table, orders.stream().map(Order::id).toList());
                        } else {
                            transitions.expire(tx, sale, orders, now);
                        }
                    });
            return due.size();
        }
    }
}
