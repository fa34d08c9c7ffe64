package dev.seckill.common.message;

import static com.google.common.base.Preconditions.checkArgument;

import dev.seckill.common.id.OrderId;
import org.jspecify.annotations.Nullable;

/**
 * Redis has set units aside for a buyer, who was answered 202.
 *
 * @param price of one unit, when the claim was made
 * @param epoch of the bucket that granted it
 */
public record ClaimAccepted(
        int version,
        String orderId,
        String saleId,
        String buyerId,
        int quantity,
        long price,
        @Nullable String reference,
        long epoch) {
    public static final int VERSION = 1;
    public static final int QUANTITY_MAX = 100;
    public static final int TEXT_MAX = 128;

    /** Times the largest quantity, it is still exact in a JavaScript number. */
    public static final long PRICE_MAX = 1_000_000_000_000L;

    /** Whatever passes these checks fits the ledger's columns, so no message can fail its batch for ever. */
    public ClaimAccepted {
        checkArgument(version == VERSION, "unknown version %s", version);
        checkArgument(new OrderId(orderId).saleId().equals(saleId), "the order id is of another sale");
        checkArgument(!buyerId.isEmpty() && fits(buyerId), "bad buyer id");
        checkArgument(reference == null || fits(reference), "bad reference");
        checkArgument(quantity >= 1 && quantity <= QUANTITY_MAX, "bad quantity %s", quantity);
        checkArgument(price >= 0 && price <= PRICE_MAX, "bad price %s", price);
    }

    private static boolean fits(String text) {
        return text.codePointCount(0, text.length()) <= TEXT_MAX;
    }
}
