package dev.seckill.ordering.line;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Strings;
import com.google.common.hash.HashFunction;
import dev.seckill.common.ledger.WaitingEntry;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A row of a sale's line.
 *
 * @param ticket the hex key by which the line is sorted: 00 and the HMAC of the buyer's id for a draw entry, or 01 and
 *     the arrival number for any other
 * @param orderId the id that the entry's order has, or will have
 */
public record Entry(
        String ticket,
        String buyerId,
        String orderId,
        int quantity,
        @Nullable String reference,
        @Nullable Long maxPrice,
        Status status,
        Instant enteredAt) {
    static final String DRAWN = "00";
    static final String ARRIVED = "01";

    public enum Status {
        WAITING,
        WON,
        LEFT,
        /** When the buyer's turn came, they were on the blacklist or the sale's terms excluded them. */
        PASSED_OVER
    }

    static String ticketInDraw(HashFunction lots, String buyerId) {
        return DRAWN + lots.hashString(buyerId, UTF_8);
    }

    public boolean wasInDraw() {
        return ticket.startsWith(DRAWN);
    }

    /** Returns the ticket without its prefix, which leaves the HMAC or the arrival number. */
    public String lot() {
        return ticket.substring(DRAWN.length());
    }

    public WaitingEntry asWaiter() {
        return new WaitingEntry(ticket, buyerId, orderId, quantity, Strings.nullToEmpty(reference), maxPrice);
    }

    Entry withStatus(Status next, String order) {
        return new Entry(ticket, buyerId, order, quantity, reference, maxPrice, next, enteredAt);
    }
}
