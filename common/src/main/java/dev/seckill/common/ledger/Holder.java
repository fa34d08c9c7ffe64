package dev.seckill.common.ledger;

import dev.seckill.common.redis.Hold;

/** A granted order as Redis should know it. A buyer's later position replaces an earlier one. */
public record Holder(long position, String buyerId, String orderId, int quantity, boolean live) {
    public Hold hold() {
        return new Hold(live, orderId, quantity);
    }
}
