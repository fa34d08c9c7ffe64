package dev.seckill.common.ledger;

import dev.seckill.common.id.SaleRef;

/**
 * A change of a sale's stock that the ledger is asked to apply.
 *
 * @param number counts a sale's adjustments from 1
 * @param takenInEpoch for a decrease, the epoch in which the units were taken out of Redis, or {@link #NOT_TAKEN}
 */
public record Adjustment(SaleRef sale, long number, int delta, long takenInEpoch) {
    public static final long NOT_TAKEN = 0;

    public enum Verdict {
        APPLIED,
        REFUSED,
        /**
         * A rebuild has put the units back in Redis, or a later adjustment has been decided. The caller must read the
         * sale again.
         */
        STALE
    }
}
