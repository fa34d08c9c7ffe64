package dev.seckill.selling.adjustment;

import org.jspecify.annotations.Nullable;

/** An operator's change of a sale's stock. A sale's adjustments are numbered from 1 and settled in that order. */
public record StockAdjustment(
        long number, int delta, Status status, @Nullable String operator) {
    public enum Status {
        PENDING,
        APPLIED,
        /** The adjustment would have removed more units than were available. */
        REFUSED
    }
}
