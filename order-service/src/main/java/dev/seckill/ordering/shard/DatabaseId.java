package dev.seckill.ordering.shard;

import dev.seckill.common.id.Lane;
import dev.seckill.common.id.OrderId;
import dev.seckill.common.id.SaleRef;

/** Identifies one order database of one lane. Each is a separate schema, and no transaction spans two of them. */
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
