package dev.seckill.ordering.line;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.seckill.common.message.ClaimAccepted;
import dev.seckill.ordering.ledger.SaleRow;
import dev.seckill.ordering.shard.Transaction;
import java.util.Arrays;
import java.util.HexFormat;
import org.springframework.stereotype.Component;

/**
 * Finds an entry's place without numbering a million rows. A draw's lots are spread evenly and never change, so their
 * counts by first bits are read once, and only the few hundred in the entry's own bin are counted each time.
 */
@Component
public class Places {
    private static final int BIN_DIGITS = 3;

    /** By the draw's seed: for each bin, the lots before it, and last all of them. */
    private final Cache<String, long[]> lotsBefore =
            CacheBuilder.newBuilder().maximumSize(100).build();

    /** 1 for the head. It counts those ahead who have left, until the head has passed them. */
    public long positionOf(Transaction tx, SaleRow sale, Entry entry) {
        EntryRows rows = tx.rows(EntryRows.class);
        Entry head = rows.waiting(sale.id(), "", ClaimAccepted.QUANTITY_MAX, 1).stream()
                .findFirst()
                .orElse(entry);
        return Math.max(0, placeOf(rows, sale, entry) - placeOf(rows, sale, head)) + 1;
    }

    private long placeOf(EntryRows rows, SaleRow sale, Entry entry) {
        String seed = sale.seed();
        long[] before =
                seed == null ? new long[1] : lotsBefore.asMap().computeIfAbsent(seed, unknown -> count(rows, sale));
        if (!entry.wasInDraw()) {
            return before[before.length - 1] + HexFormat.fromHexDigitsToLong(entry.lot());
        }
        String bin = entry.lot().substring(0, BIN_DIGITS);
        return before[HexFormat.fromHexDigits(bin)]
                + rows.countBetween(sale.id(), Entry.DRAWN + bin + "0", entry.ticket());
    }

    private static long[] count(EntryRows rows, SaleRow sale) {
        long[] before = new long[(1 << (4 * BIN_DIGITS)) + 1];
        rows.bins(sale.id()).forEach(bin -> before[bin.bin() + 1] = bin.lots());
        Arrays.parallelPrefix(before, Long::sum);
        return before;
    }
}
