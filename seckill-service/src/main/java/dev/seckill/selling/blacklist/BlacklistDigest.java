package dev.seckill.selling.blacklist;

import com.google.common.hash.BloomFilter;
import dev.seckill.common.feed.BlacklistSnapshot;
import dev.seckill.common.feed.Filters;
import java.util.Map;
import java.util.TreeMap;

/** The blacklist as the gateways get it, kept up to date change by change. */
final class BlacklistDigest {
    private final long capacity;
    private final BloomFilter<CharSequence> filter;
    private final Map<String, Long> ranges = new TreeMap<>();
    private long added;
    private long revision;

    BlacklistDigest(long entries) {
        this.capacity = entries + entries / 2 + 1000;
        this.filter = Filters.forUpTo(capacity);
    }

    long revision() {
        return revision;
    }

    boolean isOverfull() {
        return added > capacity;
    }

    /** A lifted ban stays in the filter, which cannot forget. The exact read that follows a hit clears the buyer. */
    void take(BlacklistEntry entry) {
        boolean inForce = !entry.lifted() && entry.endMillis() > System.currentTimeMillis();
        if (entry.ban().isRange()) {
            ranges.compute(entry.value(), (range, end) -> inForce ? entry.endMillis() : null);
        } else if (inForce && filter.put(entry.ban().key())) {
            added++;
        }
        revision = entry.revision();
    }

    BlacklistSnapshot snapshot() {
        return new BlacklistSnapshot(revision, Filters.encode(filter), ranges);
    }
}
