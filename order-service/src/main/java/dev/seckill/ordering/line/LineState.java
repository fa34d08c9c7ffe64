package dev.seckill.ordering.line;

import dev.seckill.common.claim.EntryStatus;
import dev.seckill.ordering.sale.SaleRow;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.function.LongSupplier;

/**
 * The state of a sale's line that is common to everyone waiting in it.
 *
 * @param unitsThatMayCome the units that are free or unpaid, plus the vouchers that their buyers may still refund
 * @param head the first entry that is still waiting
 */
public record LineState(SaleRow sale, int unitsThatMayCome, Optional<Entry> head) {
    private static final int PLACES_PER_SECOND_OF_WAIT = 20;

    /**
     * Returns the status of an entrant who waits for that many units. Buyers ahead who have left still count towards
     * the position until the head of the line has passed them.
     */
    public EntryStatus statusOf(int quantity, LongSupplier placesBehindTheHead, Instant now) {
        if (sale.ended() || unitsThatMayCome < quantity) {
            return EntryStatus.LOST;
        }
        Instant drawsAt = sale.drawsAt();
        if (drawsAt != null) {
            // No position is shown before the draw, because it would reveal the secret order.
            return EntryStatus.waiting(null, Duration.between(now, drawsAt).toSeconds() + 2);
        }
        long position = Math.max(0, placesBehindTheHead.getAsLong()) + 1;
        return EntryStatus.waiting(position, position / PLACES_PER_SECOND_OF_WAIT);
    }
}
