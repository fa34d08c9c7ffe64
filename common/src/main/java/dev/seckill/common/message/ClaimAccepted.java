package dev.seckill.common.message;

import static com.google.common.base.Preconditions.checkArgument;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.google.common.base.CharMatcher;
import dev.seckill.common.campaign.CampaignLimits;
import dev.seckill.common.id.Claimant;
import dev.seckill.common.id.OrderId;
import org.jspecify.annotations.Nullable;

/**
 * Redis has reserved units for a buyer, who was answered with a 202.
 *
 * @param price the price of one unit when the claim was made
 * @param epoch the epoch of the bucket that granted the claim
 * @param claimKey the claim's idempotency key, in a sale that allows a buyer several orders
 * @param replaces the claimant's freed order, if the bucket knew of one and the terms then allowed another
 * @param campaignLimits the limits under which the claim was granted, if the sale has a campaign
 */
public record ClaimAccepted(
        int version,
        String orderId,
        String saleId,
        String buyerId,
        int quantity,
        long price,
        @Nullable String reference,
        long epoch,
        @Nullable String claimKey,
        @Nullable String replaces,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable CampaignLimits campaignLimits)
        implements AcceptedMessage {
    public static final int VERSION = 1;
    public static final int QUANTITY_MAX = 100;
    public static final int TEXT_MAX = 128;

    /** This price multiplied by the largest quantity is still exact in a JavaScript number. */
    public static final long PRICE_MAX = 1_000_000_000_000L;

    /** Whatever passes these checks fits the ledger's columns, so no message can fail its batch for ever. */
    public ClaimAccepted {
        checkArgument(version == VERSION, "unknown version %s", version);
        checkArgument(new OrderId(orderId).saleId().equals(saleId), "the order id is of another sale");
        checkArgument(!buyerId.isEmpty() && fits(buyerId), "bad buyer id");
        checkArgument(reference == null || fits(reference), "bad reference");
        checkArgument(
                claimKey == null
                        || (claimKey.length() <= TEXT_MAX && CharMatcher.ascii().matchesAllOf(claimKey)),
                "bad claim key");
        checkArgument(quantity >= 1 && quantity <= QUANTITY_MAX, "bad quantity %s", quantity);
        checkArgument(price >= 0 && price <= PRICE_MAX, "bad price %s", price);
    }

    public Claimant claimant() {
        return Claimant.of(buyerId, claimKey);
    }

    static boolean fits(String text) {
        return text.codePointCount(0, text.length()) <= TEXT_MAX;
    }
}
