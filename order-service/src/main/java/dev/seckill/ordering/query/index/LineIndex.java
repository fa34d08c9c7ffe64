package dev.seckill.ordering.query.index;

import com.carrotsearch.hppc.LongLongHashMap;
import dev.seckill.ordering.line.Entry;
import dev.seckill.ordering.line.EntryMapper;
import dev.seckill.ordering.sale.SaleRow;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;

/** An index of each entrant's latest entry in a sale's line, as it was when it was read. Later changes are in Redis. */
public final class LineIndex extends SaleIndex {
    private static final Entry.Status[] STATUSES = Entry.Status.values();
    private static final int BYTE = 0xff;

    /** The place, quantity and status are packed into one long, so that a million entrants take about 32 MiB. */
    private final LongLongHashMap entrants = new LongLongHashMap();

    private String lastTicket = "";
    private long lots;
    private final EntryMapper entryMapper;
    private volatile long arrivals = -1;

    /** An entrant, whose place is counted from 1 over the whole line, including buyers who are no longer waiting. */
    public record Entrant(long place, int quantity, Entry.Status status) {}

    LineIndex(SaleRow sale, EntryMapper entryMapper) {
        super(sale);
        this.entryMapper = entryMapper;
    }

    public synchronized Optional<Entrant> find(String buyerId) {
        long packed = entrants.get(keyOf(buyerId));
        return packed == 0
                ? Optional.empty()
                : Optional.of(new Entrant(packed >>> 16, (int) (packed >>> 8) & BYTE, STATUSES[(int) packed & BYTE]));
    }

    @Override
    boolean covers(SaleRow sale) {
        return arrivals >= sale.arrivals();
    }

    /**
     * Loads the next page. Entries can be inserted in the middle of the line only until the draw, which gives the sale
     * a new version and so a new index.
     */
    @Override
    void loadMore(SaleRow sale) {
        List<Entry> page = entryMapper.inOrder(sale.id(), lastTicket, ROWS_PER_PAGE);
        page.forEach(this::add);
        if (page.size() < ROWS_PER_PAGE) {
            arrivals = sale.arrivals();
        }
    }

    @Override
    synchronized int size() {
        return entrants.size();
    }

    @SuppressWarnings("EnumOrdinal") // The number never leaves this process.
    private synchronized void add(Entry entry) {
        lots += entry.wasInDraw() ? 1 : 0;
        long place = entry.wasInDraw() ? lots : lots + HexFormat.fromHexDigitsToLong(entry.lot());
        entrants.put(
                keyOf(entry.buyerId()),
                (place << 16) | ((long) entry.quantity() << 8) | entry.status().ordinal());
        lastTicket = entry.ticket();
    }
}
