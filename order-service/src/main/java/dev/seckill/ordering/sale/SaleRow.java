package dev.seckill.ordering.sale;

import com.baomidou.mybatisplus.annotation.TableName;
import dev.seckill.common.id.SaleRef;
import dev.seckill.common.id.Shard;
import dev.seckill.common.ledger.LedgerCounters;
import dev.seckill.ordering.shard.DatabaseId;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A sale's row in the ledger. Whoever grants or frees its units holds this row's lock. */
@TableName("ledger_sales")
public record SaleRow(
        String id,
        int shardTable,
        int buckets,
        long version,
        String productId,
        @Nullable String title,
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
        long shippingFee,
        boolean needsDelivery,
        @Nullable String campaignId,
        @Nullable String variant,
        @Nullable Integer maxUnitsPerBuyer,
        @Nullable Integer maxUnitsPerProduct,
        @Nullable Instant startsAt,
        @Nullable Instant firstStart,
        long arrivals,
        @Nullable String closing,
        int stock,
        int allocated,
        long lastPosition,
        long issuedEpoch,
        long epoch,
        long received,
        long rejected,
        long adjustment,
        boolean adjustmentApplied,
        long erasures) {

    public SaleRef refIn(DatabaseId database) {
        return new SaleRef(database.lane(), id, new Shard(database.number(), shardTable), buckets, campaignId);
    }

    /**
     * Returns whether the sale has ended and the ledger has its last claim, after which Redis has no newer data about
     * it.
     */
    public boolean isClosed() {
        return closing != null;
    }

    public LedgerCounters counters() {
        return new LedgerCounters(epoch, stock, allocated, received, rejected, adjustment);
    }
}
