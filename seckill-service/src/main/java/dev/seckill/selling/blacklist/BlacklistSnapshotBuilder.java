package dev.seckill.selling.blacklist;

import com.google.common.hash.BloomFilter;
import dev.seckill.common.feed.BlacklistSnapshot;
import dev.seckill.common.feed.BloomFilters;
import java.util.Map;
import java.util.TreeMap;

/** Builds the gateways' snapshot of the blacklist incrementally, one change at a time. */
final class BlacklistSnapshotBuilder {
    private final long capacity;
    private final BloomFilter<CharSequence> filter;
    private final Map<String, Long> ranges = new TreeMap<>();
    private long added;
    private long revision;

    BlacklistSnapshotBuilder(long entries) {
        this.capacity = entries + entries / 2 + 1000;
        this.filter = BloomFilters.forUpTo(capacity);
    }

    long revision() {
        return revision;
    }

    boolean isOverfull() {
        return added > capacity;
    }

    /**
     * Applies one change. A lifted ban stays in the Bloom filter, which cannot remove keys, but the exact lookup that
     * follows a match lets the buyer through.
     */
    void add(BlacklistEntry entry, long nowMillis) {
        boolean inForce = !entry.lifted() && entry.endMillis() > nowMillis;
        if (entry.ban().isRange()) {
            ranges.compute(entry.value(), (range, end) -> inForce ? entry.endMillis() : null);
        } else if (inForce && filter.put(entry.ban().key())) {
            added++;
        }
        revision = entry.revision();
    }

    BlacklistSnapshot snapshot() {
        return new BlacklistSnapshot(revision, BloomFilters.encode(filter), ranges);
    }
}
