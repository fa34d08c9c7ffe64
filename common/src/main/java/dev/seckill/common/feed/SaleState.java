package dev.seckill.common.feed;

/** A sale's state as clients see it. */
public enum SaleState {
    SCHEDULED,
    OPEN,
    PAUSED,
    SOLD_OUT,
    ENDED
}
