package dev.seckill.ordering.order;

import dev.seckill.common.loop.Loops;
import dev.seckill.common.time.Now;
import dev.seckill.ordering.shard.DatabaseId;
import dev.seckill.ordering.shard.Shards;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import org.springframework.stereotype.Component;

/** Frees the orders whose payment window and grace time have passed. Safe on any number of instances. */
@Component
class ExpireUnpaidOrders {
    private static final Duration SWEEP_INTERVAL = Duration.ofMillis(250);
    private static final int ORDERS_PER_TRANSACTION = 500;

    private final Shards shards;
    private final Transitions transitions;

    ExpireUnpaidOrders(Shards shards, Transitions transitions, Loops loops) {
        this.shards = shards;
        this.transitions = transitions;
        for (DatabaseId database : shards.databases()) {
            var listening = new Listening();
            loops.every(SWEEP_INTERVAL, "expiry-" + database, () -> sweep(database, listening));
        }
    }

    private void sweep(DatabaseId database, Listening listening) {
        Queue<Integer> tables = new ArrayDeque<>(shards.read(
                database, tx -> tx.rows(OrderRows.class).tablesWithOrdersDue(OrderRows.TABLES, Now.instant())));
        listening.heardAt(Now.instant());
        while (!tables.isEmpty()) {
            int table = tables.remove();
            if (expireBatch(database, table, listening) == ORDERS_PER_TRANSACTION) {
                tables.add(table);
            }
        }
    }

    private int expireBatch(DatabaseId database, int table, Listening listening) {
        return shards.write(database, tx -> {
            Instant now = Now.instant();
            List<Order> due = tx.rows(OrderRows.class)
                    .lockDue(table, now, listening.heardAt(now).toSeconds(), ORDERS_PER_TRANSACTION);
            if (!due.isEmpty()) {
                transitions.expire(tx, table, due, now);
            }
            return due.size();
        });
    }
}
