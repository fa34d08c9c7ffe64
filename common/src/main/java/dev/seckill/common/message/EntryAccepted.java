package dev.seckill.common.message;

import static com.google.common.base.Preconditions.checkArgument;

import dev.seckill.common.id.OrderId;
import dev.seckill.common.sale.Window;
import org.jspecify.annotations.Nullable;

/**
 * A buyer has joined or left a sale's line.
 *
 * @param orderId the id that a new entry's order will have
 * @param atMillis the time by Redis's clock, which distinguishes a replayed message from a new one
 */
public record EntryAccepted(
        int version,
        String saleId,
        String buyerId,
        String orderId,
        Step step,
        long atMillis,
        int quantity,
        @Nullable String reference,
        @Nullable Long maxPrice)
        implements AcceptedMessage {
    public enum Step {
        ENTERED_DRAW,
        /** The buyer has joined at the end of the line. */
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
        checkArgument(atMillis >= 0 && atMillis < Window.NEVER, "bad time");
        checkArgument(
                !step.joins() || (quantity >= 1 && quantity <= ClaimAccepted.QUANTITY_MAX),
                "bad quantity %s",
                quantity);
    }
}
