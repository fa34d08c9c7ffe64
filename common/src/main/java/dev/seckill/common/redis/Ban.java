package dev.seckill.common.redis;

/** What a blacklist entry bars: a buyer id, or an address or range in its canonical spelling. */
public record Ban(Type type, String value) {
    /** The expiry time of a permanent ban, in epoch milliseconds. */
    public static final long FOR_EVER = Long.MAX_VALUE;

    public enum Type {
        BUYER,
        IP
    }

    public String key() {
        return type + ":" + value;
    }

    public boolean isRange() {
        return type == Type.IP && value.contains("/");
    }
}
