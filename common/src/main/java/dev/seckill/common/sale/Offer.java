package dev.seckill.common.sale;

import com.fasterxml.jackson.annotation.JsonInclude;
import org.jspecify.annotations.Nullable;

/**
 * What a sale sells, and how its winners are chosen. None of it can change once the sale exists.
 *
 * @param beacon true or null, so that the JSON and the digest of a sale without one are the same in every release
 */
public record Offer(
        String productId,
        Kind kind,
        Mode mode,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Boolean beacon) {
    public boolean usesBeacon() {
        return beacon != null && beacon;
    }

    public enum Kind {
        GOODS,
        VOUCHER
    }

    public enum Mode {
        FIRST_COME,
        DRAW
    }
}
