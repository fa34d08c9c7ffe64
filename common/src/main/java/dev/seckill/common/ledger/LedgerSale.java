package dev.seckill.common.ledger;

import dev.seckill.common.campaign.CampaignLimits;
import dev.seckill.common.id.SaleRef;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * The terms of a sale that the ledger needs.
 *
 * @param title null from a seckill service of release 0.1.0
 * @param stock taken only when the sale is added; from then on, adjustments change it
 * @param drawsAt only until the draw has been made
 * @param firstStart the start of the earliest access, or null while the sale is a draft
 */
public record LedgerSale(
        SaleRef ref,
        long version,
        String productId,
        @Nullable String title,
        int stock,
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
        @Nullable Long shippingFee,
        @Nullable Boolean needsDelivery,
        @Nullable String variant,
        @Nullable CampaignLimits campaignLimits,
        @Nullable Instant startsAt,
        @Nullable Instant firstStart) {}
