package dev.seckill.ordering.payment;

/** The outcome of recording a payment. */
public enum PaymentOutcome {
    PAID,
    DUPLICATE,
    REFUND_DUE,
    UNMATCHED
}
