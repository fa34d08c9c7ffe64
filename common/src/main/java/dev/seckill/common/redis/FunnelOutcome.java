package dev.seckill.common.redis;

/** How a claim ended, as the funnel counts it: accepted, or which layer refused it and why. */
public enum FunnelOutcome {
    NOT_STARTED("activity"),
    PAUSED("activity"),
    ENDED("activity"),
    /** The request was an entry, and the sale has no draw or waitlist. */
    NO_LINE("activity"),
    IP_LIMITED("address"),
    UNAUTHENTICATED("buyer"),
    FORBIDDEN("buyer"),
    /** The sale requires an idempotency key, and the claim has no valid one. */
    NO_KEY("buyer"),
    ALREADY_PURCHASED("buyer"),
    LIMIT_REACHED("buyer"),
    SOLD_OUT("buyer"),
    ENTRY_REQUIRED("buyer"),
    CHALLENGE_REQUIRED("buyer"),
    BLACKLISTED("blacklist"),
    RATE_LIMITED("rate"),
    UNAVAILABLE("rate"),
    /** This and the following outcomes are the seckill service's answers to claims that passed all five layers. */
    ACCEPTED("stock"),
    ENTERED("stock"),
    REFUSED("stock"),
    INVALID("stock"),
    FAILED("stock");

    private final String layer;

    FunnelOutcome(String layer) {
        this.layer = layer;
    }

    public String layer() {
        return layer;
    }
}
