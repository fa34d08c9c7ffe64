package dev.seckill.ordering.order;

/** Where an order stands. */
public enum OrderStatus {
    /** Redis has granted the claim, and the ledger has not written it yet. Never stored. */
    QUEUED,
    PENDING_PAYMENT,
    PAID,
    /** A voucher that has been used. */
    REDEEMED,
    /** Its payment is owed back. It stays so while the refund fails. */
    REFUNDING,
    REFUNDED,
    CANCELLED,
    EXPIRED,
    /** The claim did not fit the ledger, which happens only after a store has lost data. It never held units. */
    REJECTED
}
