package dev.seckill.ordering.line;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.seckill.ordering.sale.SaleRow;
import java.util.Arrays;
import java.util.HexFormat;
import org.springframework.stereotype.Component;

/**
 * Finds an entry's place in the line without counting up to a million rows. A draw's lots are evenly distributed and
 * never change, so a histogram of their leading bits is read once, and each lookup counts only the few hundred lots in
 * the entry's own bin.
 */
@Component
public class LinePlaceFinder {
    private static final int BIN_DIGITS = 3;

    /** Cumulative counts, keyed by the draw's seed: the number of lots before each bin, followed by the total. */
    private final Cache<String, long[]> lotsBefore =
            CacheBuilder.newBuilder().maximumSize(100).build();

    private final EntryMapper entryMapper;

    LinePlaceFinder(EntryMapper entryMapper) {
        this.entryMapper = entryMapper;
    }

    /** Returns the entry's place, counted from 1 over the whole line, including buyers who are no longer waiting. */
    public long placeOf(SaleRow sale, Entry entry) {
        String seed = sale.seed();
        long[] before = seed == null ? new long[1] : lotsBefore.asMap().computeIfAbsent(seed, unknown -> count(sale));
        if (!entry.wasInDraw()) {
            return before[before.length - 1] + HexFormat.fromHexDigitsToLong(entry.lot());
        }
        String bin = entry.lot().substring(0, BIN_DIGITS);
        return before[HexFormat.fromHexDigits(bin)]
                + entryMapper.countBetween(sale.id(), Entry.DRAWN + bin + "0", entry.ticket());
    }

    private long[] count(SaleRow sale) {
        long[] before = new long[(1 << (4 * BIN_DIGITS)) + 1];
        entryMapper.bins(sale.id()).forEach(bin -> before[bin.bin() + 1] = bin.lots());
        Arrays.parallelPrefix(before, Long::sum);
        return before;
    }
}
