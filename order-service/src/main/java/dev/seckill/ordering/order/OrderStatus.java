package dev.seckill.ordering.order;

/** Where an order stands. */
public enum OrderStatus {
    /** Redis has granted the claim, and the ledger has not written it yet. Never stored. */
    QUEUED,
    PENDING_PAYMENT,
    PAID,
    CANCELLED,
    EXPIRED,
    /** The claim did not fit the ledger, which happens only after a store has lost data. It never held units. */
    REJECTED;

    public boolean holdsUnits() {
        return switch (this) {
            case QUEUED, PENDING_PAYMENT, PAID -> true;
            case CANCELLED, EXPIRED, REJECTED -> false;
        };
    }
}
