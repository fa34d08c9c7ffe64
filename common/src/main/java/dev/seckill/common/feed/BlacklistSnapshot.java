package dev.seckill.common.feed;

import java.util.Map;

/**
 * The blacklist as a gateway keeps it.
 *
 * @param filter a Bloom filter over the keys of the banned buyers and single addresses
 * @param ranges from each CIDR range to when its ban lapses
 */
public record BlacklistSnapshot(long revision, String filter, Map<String, Long> ranges) implements FeedEntry {
    public static final String NAME = "blacklist:";

    @Override
    public String name() {
        return NAME;
    }
}
