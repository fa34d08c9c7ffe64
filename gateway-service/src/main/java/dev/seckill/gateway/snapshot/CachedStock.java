package dev.seckill.gateway.snapshot;

import com.google.common.hash.BloomFilter;
import dev.seckill.common.feed.BloomFilters;
import dev.seckill.common.feed.HolderFilter;
import dev.seckill.common.feed.StockLevel;
import dev.seckill.common.id.Claimant;
import org.jspecify.annotations.Nullable;

/** A sale's stock level and its Bloom filter of holders, as last read from the feed. */
public record CachedStock(
        @Nullable StockLevel level,
        String holdersMark,
        @Nullable BloomFilter<CharSequence> holders) {
    public static final CachedStock UNKNOWN = new CachedStock(null, "", null);

    public boolean isSoldOut() {
        return level != null && level.remaining() == 0;
    }

    public boolean anyoneWaits() {
        return level != null && level.anyoneWaits();
    }

    /**
     * Returns whether the claimant can be refused as sold out. This is never true for a holder, who must be given their
     * order's id, nor when the Bloom filter of holders is missing or out of date.
     */
    public boolean isSoldOutFor(Claimant claimant) {
        return level != null
                && level.remaining() == 0
                && holders != null
                && holdersMark.equals(level.holdersMark())
                && !holders.mightContain(claimant.holdName());
    }

    CachedStock with(StockLevel newer) {
        return new CachedStock(newer, holdersMark, holders);
    }

    CachedStock with(HolderFilter newer) {
        return new CachedStock(
                level, newer.holdersMark(), newer.filter().isEmpty() ? null : BloomFilters.decode(newer.filter()));
    }
}
