package dev.seckill.common.sale;

import com.fasterxml.jackson.annotation.JsonInclude;
import org.jspecify.annotations.Nullable;

/**
 * How a sale's goods reach their buyer. A default is stored as no field at all, so that the JSON and the digest of a sale that
 * ships nothing are the same in every release.
 *
 * @param shippingFee is added once to each order
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Shipping(@Nullable Long shippingFee, @Nullable Boolean needsDelivery) {

    public static Shipping of(long fee, boolean needsAddress) {
        return new Shipping(fee == 0 ? null : fee, needsAddress ? true : null);
    }

    public long fee() {
        return shippingFee == null ? 0 : shippingFee;
    }

    public boolean needsAddress() {
        return needsDelivery != null && needsDelivery;
    }
}
