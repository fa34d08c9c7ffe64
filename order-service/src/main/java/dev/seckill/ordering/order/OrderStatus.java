package dev.seckill.ordering.order;

/** The status of an order. */
public enum OrderStatus {
    /** Redis has granted the claim, and the ledger has not written it yet. This status is never stored. */
    QUEUED,
    PENDING_PAYMENT,
    PAID,
    /** A voucher that has been used. */
    REDEEMED,
    /** The order's payment is owed back. The order keeps this status until a refund succeeds. */
    REFUNDING,
    REFUNDED,
    CANCELLED,
    EXPIRED,
    /** The ledger refused the claim, which happens only after a store has lost data. The order never held units. */
    REJECTED
}
