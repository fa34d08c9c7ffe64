package dev.seckill.common.claim;

import org.jspecify.annotations.Nullable;

/** The status of a buyer's entry in a draw or waitlist, as the API shows it. */
public record EntryStatus(
        String status,
        @Nullable Long position,
        @Nullable String orderId,
        @Nullable Long askAgainInSeconds) {
    public static final EntryStatus LOST = new EntryStatus("LOST", null, null, null);

    private static final int WAIT_SECONDS_MAX = 60;

    public static EntryStatus won(String orderId) {
        return new EntryStatus("WON", null, orderId, null);
    }

    public static EntryStatus waiting(@Nullable Long position, long seconds) {
        return new EntryStatus("WAITING", position, null, (long) Math.clamp(seconds, 1, WAIT_SECONDS_MAX));
    }
}
