package dev.seckill.ordering.ledger;

import dev.seckill.common.id.SaleRef;
import dev.seckill.common.id.Shard;
import dev.seckill.common.ledger.LedgerCounters;
import dev.seckill.ordering.shard.DatabaseId;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A sale's row in the ledger. Whoever grants or frees its units holds this row's lock. */
public record SaleRow(
        String id,
        int shardTable,
        int buckets,
        long version,
        String productId,
        String currency,
        boolean onePerBuyer,
        boolean allowRebuy,
        int paymentWindowSeconds,
        int paymentGraceSeconds,
        boolean holdExpiry,
        boolean buyerRefunds,
        boolean voucher,
        @Nullable String shopId,
        @Nullable Instant validUntil,
        boolean ended,
        boolean waitlist,
        @Nullable String seed,
        @Nullable Instant drawsAt,
        long arrivals,
        int stock,
        int allocated,
        long lastPosition,
        long issuedEpoch,
        long epoch,
        long received,
        long rejected,
        long adjustment,
        boolean adjustmentApplied) {

    public SaleRef refIn(DatabaseId database) {
        return new SaleRef(database.lane(), id, new Shard(database.number(), shardTable), buckets);
    }

    public LedgerCounters counters() {
        return new LedgerCounters(epoch, stock, allocated, received, rejected, adjustment);
    }
}
