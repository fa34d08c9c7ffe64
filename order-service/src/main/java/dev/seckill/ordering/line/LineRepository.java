package dev.seckill.ordering.line;

import com.google.common.hash.HashFunction;
import com.google.common.hash.Hashing;
import dev.seckill.common.message.ClaimAccepted;
import dev.seckill.common.time.SqlTimes;
import dev.seckill.ordering.sale.SaleMapper;
import dev.seckill.ordering.sale.SaleRow;
import dev.seckill.ordering.shard.BatchWriter;
import dev.seckill.ordering.shard.OrderDatabases;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Reads and writes a sale's line in the current order database. */
@Component
public class LineRepository {
    private static final int ENTRIES_PER_REORDERING = 1000;

    private final OrderDatabases databases;
    private final BatchWriter batchWriter;
    private final EntryMapper entryMapper;
    private final SaleMapper saleMapper;

    LineRepository(OrderDatabases databases, BatchWriter batchWriter, EntryMapper entryMapper, SaleMapper saleMapper) {
        this.databases = databases;
        this.batchWriter = batchWriter;
        this.entryMapper = entryMapper;
        this.saleMapper = saleMapper;
    }

    /**
     * Loads the buyers' entries for an update. The caller must hold the lock on the sale's row until it has saved the
     * update.
     */
    public LineUpdate beginUpdate(SaleRow sale, List<String> buyerIds) {
        return new LineUpdate(sale.refIn(databases.current()), sale, entryMapper.ofBuyers(sale.id(), buyerIds));
    }

    public void save(SaleRow sale, LineUpdate update) {
        String sql = """
                INSERT INTO entries (sale_id, ticket, buyer_id, order_id, quantity, reference, max_price, status, entered_at)
                VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)
                ON DUPLICATE KEY UPDATE order_id = VALUES(order_id), quantity = VALUES(quantity),
                    reference = VALUES(reference), max_price = VALUES(max_price), status = VALUES(status), entered_at = VALUES(entered_at)""";
        batchWriter.write(sql, update.changedEntries(), entry -> new @Nullable Object[] {
            sale.id(),
            HexFormat.of().parseHex(entry.ticket()),
            entry.buyerId(),
            entry.orderId(),
            entry.quantity(),
            entry.reference(),
            entry.maxPrice(),
            entry.status().name(),
            SqlTimes.text(entry.enteredAt())
        });
        if (update.arrivals() > sale.arrivals()) {
            entryMapper.countArrivals(sale.id(), update.arrivals());
        }
    }

    /**
     * Gives the next page of a draw's entries their lots by a new key, and returns the page. It goes by the buyers' ids,
     * because their order does not change meanwhile. The caller must hold the lock on the sale's row.
     */
    public List<Entry> reorder(String saleId, String key, String afterBuyerId) {
        HashFunction lots = Hashing.hmacSha256(HexFormat.of().parseHex(key));
        List<Entry> page = entryMapper.inDrawByBuyer(saleId, afterBuyerId, ENTRIES_PER_REORDERING);
        batchWriter.write("UPDATE entries SET ticket = UNHEX(?) WHERE sale_id = ? AND ticket = UNHEX(?)", page, entry ->
                new @Nullable Object[] {Entry.ticketInDraw(lots, entry.buyerId()), saleId, entry.ticket()});
        return page;
    }

    public LineState stateOf(SaleRow before) {
        int enough = ClaimAccepted.QUANTITY_MAX;
        int mayReturn = entryMapper.unitsUnpaid(before.shardTable(), before.id(), enough)
                + (before.voucher() && before.buyerRefunds()
                        ? entryMapper.unitsPaid(before.shardTable(), before.id(), enough)
                        : 0);
        // The sale is read before and after those counts, so that a unit which is freed or granted meanwhile is not
        // missed.
        SaleRow after = saleMapper.find(before.id()).orElse(before);
        return new LineState(
                before,
                mayReturn + Math.max(before.stock() - before.allocated(), after.stock() - after.allocated()),
                entryMapper.waiting(before.id(), "", enough, 1).stream().findFirst());
    }
}
