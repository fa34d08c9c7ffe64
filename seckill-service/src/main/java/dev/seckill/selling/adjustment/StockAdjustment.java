package dev.seckill.selling.adjustment;

/** An operator's change of a sale's stock. A sale's adjustments are numbered from 1 and settled in that order. */
public record StockAdjustment(long number, int delta, Status status) {
    public enum Status {
        PENDING,
        APPLIED,
        /** It would have taken more units than were available. */
        REFUSED
    }
}
