package dev.seckill.gateway.sale;

import com.google.common.hash.BloomFilter;
import dev.seckill.common.feed.Filters;
import dev.seckill.common.feed.HolderFilter;
import dev.seckill.common.feed.StockLevel;
import dev.seckill.common.id.Claimant;
import org.jspecify.annotations.Nullable;

/** What the feed says of a sale's units. */
public record Supply(
        @Nullable StockLevel level,
        String holdersMark,
        @Nullable BloomFilter<CharSequence> holders) {
    static final Supply UNKNOWN = new Supply(null, "", null);

    public boolean isSoldOut() {
        return level != null && level.remaining() == 0;
    }

    public boolean anyoneWaits() {
        return level != null && level.anyoneWaits();
    }

    /** Never true of a holder, who must get their order's id back. Without a filter that is current, nobody can tell. */
    public boolean isSoldOutFor(Claimant claimant) {
        return level != null
                && level.remaining() == 0
                && holders != null
                && holdersMark.equals(level.holdersMark())
                && !holders.mightContain(claimant.holdName());
    }

    Supply with(StockLevel newer) {
        return new Supply(newer, holdersMark, holders);
    }

    Supply with(HolderFilter newer) {
        return new Supply(level, newer.holdersMark(), newer.filter().isEmpty() ? null : Filters.decode(newer.filter()));
    }
}
