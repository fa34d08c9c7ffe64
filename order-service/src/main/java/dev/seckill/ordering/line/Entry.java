package dev.seckill.ordering.line;

import com.google.common.base.Strings;
import dev.seckill.common.ledger.Waiter;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A row of a sale's line.
 *
 * @param ticket in hex: 00 and the HMAC of the buyer's id, or 01 and the number of arrival. The line is in their order.
 * @param orderId the id that its order has, or will have
 */
public record Entry(
        String ticket,
        String buyerId,
        String orderId,
        int quantity,
        @Nullable String reference,
        Status status,
        Instant enteredAt) {
    static final String DRAWN = "00";
    static final String ARRIVED = "01";

    public enum Status {
        WAITING,
        WON,
        LEFT,
        /** When their turn came, the buyer was on the blacklist or the sale's terms shut them out. */
        PASSED_OVER
    }

    public boolean wasInDraw() {
        return ticket.startsWith(DRAWN);
    }

    /** The HMAC, or the number of arrival. */
    public String lot() {
        return ticket.substring(DRAWN.length());
    }

    public Waiter asWaiter() {
        return new Waiter(ticket, buyerId, orderId, quantity, Strings.nullToEmpty(reference));
    }

    Entry turned(Status next, String order) {
        return new Entry(ticket, buyerId, order, quantity, reference, next, enteredAt);
    }
}
