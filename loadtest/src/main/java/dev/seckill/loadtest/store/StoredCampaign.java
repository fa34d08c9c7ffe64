package dev.seckill.loadtest.store;

import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A campaign in all its stores, which were read one after another.
 *
 * @param wasEdited whether its limits may have been others when some orders were granted
 * @param isSelling whether it has a sale that is not closed. Only then does Redis keep its orders.
 * @param orders the live orders, from the tables of orders
 * @param counted the ledger's own list of those, by order id, with the limits under which each was granted
 * @param inRedis the ids of the orders that Redis counts against the limits
 */
public record StoredCampaign(
        Limits limits,
        boolean wasEdited,
        boolean isSelling,
        List<Order> orders,
        Map<String, Limits> counted,
        Set<String> inRedis) {

    /** The largest int stands for no limit. */
    public record Limits(int perBuyer, int perProduct) {}

    public record Order(String id, String buyerId, String productId, int quantity) {}
}
