package dev.seckill.common.ledger;

import dev.seckill.common.id.Claimant;
import dev.seckill.common.redis.Hold;

/** A granted order as Redis should know it. A claimant's later position replaces an earlier one. */
public record Holder(long position, String buyerId, String claimKey, String orderId, int quantity, boolean live) {
    public Claimant claimant() {
        return new Claimant(buyerId, claimKey);
    }

    public Hold hold() {
        return new Hold(live, orderId, quantity);
    }
}
