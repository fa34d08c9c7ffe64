package dev.seckill.ordering.payment;

/** What became of a payment. */
public enum PaymentOutcome {
    PAID,
    DUPLICATE,
    REFUND_DUE,
    UNMATCHED
}
