package dev.seckill.common.sale;

/**
 * How a sale's orders are paid for and refunded.
 *
 * @param paymentGraceSeconds how long an order waits for a late payment notice after its window has closed
 * @param holdExpiry whether the operator has suspended expiry, as during an outage of the payment provider
 */
public record PaymentTerms(
        boolean buyerRefunds, int paymentWindowSeconds, int paymentGraceSeconds, boolean holdExpiry) {}
