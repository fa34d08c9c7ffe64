package dev.seckill.common.redis;

import dev.seckill.common.id.Lane;
import java.util.List;

/** The keys of a lane that belong to no bucket. */
public record LaneKeys(Lane lane) {
    /** A sorted set of the live gateways, each scored by when its heartbeat lapses. */
    public static final String GATEWAYS = "seckill:gateways";

    /** A field of {@link #blacklist()}: the revision that the hash is at. */
    public static final String BLACKLIST_REVISION = "revision";

    /** The feed's keys, in the order its scripts take them. */
    public List<String> feed() {
        return List.of(feedHead(), feedEntries(), feedRanks(), key("{feed}:changes"));
    }

    public String feedHead() {
        return key("{feed}:head");
    }

    public String feedEntries() {
        return key("{feed}:entries");
    }

    public String feedRanks() {
        return key("{feed}:ranks");
    }

    /** A hash from {@link Ban#key()} to when the ban lapses. */
    public String blacklist() {
        return key("blacklist");
    }

    /** A hash of request counts, by {@link FunnelFields}. */
    public String funnel() {
        return key("funnel");
    }

    public String addressCounter(String address) {
        return key("address:" + address);
    }

    public String reconcilerLock(String saleId) {
        return key("reconciler:" + saleId);
    }

    private String key(String name) {
        return "seckill:" + lane.label() + ":" + name;
    }
}
