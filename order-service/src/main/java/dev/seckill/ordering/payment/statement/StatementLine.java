package dev.seckill.ordering.payment.statement;

/**
 * A payment or a refund in a provider's statement. Amounts are in minor units, and are never negative.
 *
 * @param refundRef the provider's id for a refund, or the merchant's key for it; empty for a payment
 * @param fee what the provider has kept, which is negative if it has given a fee back
 * @param time the cell as it was written, which is parsed only if the period is not given
 */
record StatementLine(
        long line,
        Kind kind,
        String paymentId,
        String refundRef,
        long amount,
        String currency,
        long fee,
        String feeCurrency,
        String time) {

    enum Kind {
        PAYMENT,
        REFUND,
        /** A refund that is listed earlier has come back. */
        FAILED_REFUND
    }
}
