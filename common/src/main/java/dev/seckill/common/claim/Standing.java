package dev.seckill.common.claim;

import org.jspecify.annotations.Nullable;

/** What a buyer is told of their entry in a line. */
public record Standing(
        String status,
        @Nullable Long position,
        @Nullable String orderId,
        @Nullable Long askAgainInSeconds) {
    public static final Standing LOST = new Standing("LOST", null, null, null);

    private static final int WAIT_SECONDS_MAX = 60;

    public static Standing won(String orderId) {
        return new Standing("WON", null, orderId, null);
    }

    public static Standing waiting(@Nullable Long position, long seconds) {
        return new Standing("WAITING", position, null, (long) Math.clamp(seconds, 1, WAIT_SECONDS_MAX));
    }
}
