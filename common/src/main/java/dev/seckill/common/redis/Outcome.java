package dev.seckill.common.redis;

/** How a claim ended, as the funnel counts it: accepted, or which layer refused it and why. */
public enum Outcome {
    NOT_STARTED("activity"),
    PAUSED("activity"),
    ENDED("activity"),
    /** An entry, in a sale that has no draw or waitlist. */
    NO_LINE("activity"),
    IP_LIMITED("address"),
    UNAUTHENTICATED("buyer"),
    FORBIDDEN("buyer"),
    /** The sale needs an idempotency key, and the claim has no good one. */
    NO_KEY("buyer"),
    ALREADY_PURCHASED("buyer"),
    SOLD_OUT("buyer"),
    ENTRY_REQUIRED("buyer"),
    BLACKLISTED("blacklist"),
    RATE_LIMITED("rate"),
    UNAVAILABLE("rate"),
    /** The rest passed all five layers, and this is what the seckill service answered. */
    ACCEPTED("stock"),
    ENTERED("stock"),
    REFUSED("stock"),
    INVALID("stock"),
    FAILED("stock");

    private final String layer;

    Outcome(String layer) {
        this.layer = layer;
    }

    public String layer() {
        return layer;
    }
}
