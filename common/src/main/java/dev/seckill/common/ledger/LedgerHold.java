package dev.seckill.common.ledger;

import dev.seckill.common.id.Claimant;
import dev.seckill.common.redis.Hold;

/**
 * A granted order, in the form that is needed to restore its hold in Redis. Of one claimant's holds, that with the
 * highest position counts.
 */
public record LedgerHold(long position, String buyerId, String claimKey, String orderId, int quantity, boolean live) {
    public Claimant claimant() {
        return new Claimant(buyerId, claimKey);
    }

    public Hold hold() {
        return new Hold(live, orderId, quantity);
    }
}
