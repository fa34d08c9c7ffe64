package dev.seckill.common.redis;

import com.google.common.base.Strings;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A buyer's latest order in a sale. In Redis it is {@code live|orderId|quantity}, or the same with {@code freed}. */
public record Hold(boolean live, String orderId, int quantity) {
    /** A marker field that no buyer id can equal. While it exists, the hash of holds has not been lost. */
    public static final String MARKER_FIELD = "";

    public static Hold parse(String stored) {
        String[] parts = stored.split("\\|", 4);
        return new Hold(parts[0].equals("live"), parts[1], Integer.parseInt(parts[2]));
    }

    public String format() {
        return (live ? "live|" : "freed|") + orderId + "|" + quantity;
    }

    /** What the claim script appends to a new hold, so that the order can be shown before it is written. */
    public record Details(long price, @Nullable String reference) {
        public static Optional<Details> parse(String stored) {
            String[] parts = stored.split("\\|", 5);
            return parts.length < 5
                    ? Optional.empty()
                    : Optional.of(new Details(Long.parseLong(parts[3]), Strings.emptyToNull(parts[4])));
        }
    }
}
