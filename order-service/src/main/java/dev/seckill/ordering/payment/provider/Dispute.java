package dev.seckill.ordering.payment.provider;

/** The state of a chargeback, as the shop sees it. */
public enum Dispute {
    OPEN,
    WON,
    LOST
}
