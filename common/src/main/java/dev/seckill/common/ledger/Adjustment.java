package dev.seckill.common.ledger;

import dev.seckill.common.id.SaleRef;

/**
 * A change of stock, put to the ledger.
 *
 * @param number counts a sale's adjustments from 1
 * @param takenInEpoch for a lowering, the epoch in which Redis gave the units up, or {@link #NOT_TAKEN}
 */
public record Adjustment(SaleRef sale, long number, int delta, long takenInEpoch) {
    public static final long NOT_TAKEN = 0;

    public enum Verdict {
        APPLIED,
        REFUSED,
        /** A rebuild has given Redis the units back, or a later adjustment is decided: look again. */
        STALE
    }
}
