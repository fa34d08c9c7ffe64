package dev.seckill.ordering.order;

import dev.seckill.common.id.Lane;
import dev.seckill.common.id.OrderId;
import dev.seckill.common.time.Now;
import dev.seckill.ordering.shard.DatabaseId;
import dev.seckill.ordering.shard.Shards;
import org.springframework.stereotype.Component;

/** A buyer gives up an order that is not paid for. */
@Component
public class CancelOrder {
    private final Shards shards;
    private final Transitions transitions;

    CancelOrder(Shards shards, Transitions transitions) {
        this.shards = shards;
        this.transitions = transitions;
    }

    /** The order as it stands afterwards, which is not cancelled if something else came first. It must be written. */
    public Order cancel(Lane lane, OrderId id) {
        int table = id.shard().table();
        return shards.write(DatabaseId.of(lane, id), tx -> {
            OrderRows rows = tx.rows(OrderRows.class);
            Order order = rows.lock(table, id.value()).orElseThrow();
            if (order.status() != OrderStatus.PENDING_PAYMENT) {
                return order;
            }
            transitions.cancel(tx, table, order, Now.instant());
            return rows.find(table, id.value()).orElseThrow();
        });
    }
}
