package dev.seckill.common.id;

import com.google.common.base.Strings;
import org.jspecify.annotations.Nullable;

/**
 * Who may have one live order in a sale: a buyer, or each of a buyer's idempotency keys.
 *
 * @param key empty in a sale that allows one order for each buyer
 */
public record Claimant(String buyerId, String key) {
    public static Claimant of(String buyerId, @Nullable String key) {
        return new Claimant(buyerId, Strings.nullToEmpty(key));
    }

    /**
     * The name of this claimant's field in the Redis hash of holds. Names cannot collide, because a key has no line
     * break, and either all of a sale's claims have a key or none has.
     */
    public String holdName() {
        return key.isEmpty() ? buyerId : key + "\n" + buyerId;
    }
}
