package dev.seckill.ordering.shard;

import dev.seckill.common.id.Lane;
import dev.seckill.common.id.OrderId;
import dev.seckill.common.id.SaleRef;

/** One order database of one lane: a schema of its own, which no transaction ever leaves. */
public record DatabaseId(Lane lane, int number) {
    public static DatabaseId of(SaleRef sale) {
        return new DatabaseId(sale.lane(), sale.shard().database());
    }

    public static DatabaseId of(Lane lane, OrderId order) {
        return new DatabaseId(lane, order.shard().database());
    }

    String schema() {
        return "seckill_orders_" + number + "_" + lane.label();
    }

    @Override
    public String toString() {
        return lane.label() + "-" + number;
    }
}
