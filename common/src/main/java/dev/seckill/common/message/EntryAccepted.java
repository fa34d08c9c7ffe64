package dev.seckill.common.message;

import static com.google.common.base.Preconditions.checkArgument;

import dev.seckill.common.feed.SaleTerms;
import dev.seckill.common.id.OrderId;
import org.jspecify.annotations.Nullable;

/**
 * A buyer has joined or left a sale's line.
 *
 * @param orderId the one that the order of a new entry will have
 * @param atMillis by Redis's clock, which tells a replayed message from a new one
 */
public record EntryAccepted(
        int version,
        String saleId,
        String buyerId,
        String orderId,
        Step step,
        long atMillis,
        int quantity,
        @Nullable String reference)
        implements Accepted {
    public enum Step {
        ENTERED_DRAW,
        /** At the end of the line. */
        JOINED,
        LEFT,
        PASSED_OVER;

        public boolean joins() {
            return this == ENTERED_DRAW || this == JOINED;
        }
    }

    /** Whatever passes these checks fits the ledger's columns, so no message can fail its batch for ever. */
    public EntryAccepted {
        checkArgument(version == ClaimAccepted.VERSION, "unknown version %s", version);
        checkArgument(new OrderId(orderId).saleId().equals(saleId), "the order id is of another sale");
        checkArgument(!buyerId.isEmpty() && ClaimAccepted.fits(buyerId), "bad buyer id");
        checkArgument(reference == null || ClaimAccepted.fits(reference), "bad reference");
        checkArgument(atMillis >= 0 && atMillis < SaleTerms.NEVER, "bad time");
        checkArgument(
                !step.joins() || (quantity >= 1 && quantity <= ClaimAccepted.QUANTITY_MAX),
                "bad quantity %s",
                quantity);
    }
}
