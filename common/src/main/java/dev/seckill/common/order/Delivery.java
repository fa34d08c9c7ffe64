package dev.seckill.common.order;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where an order is sent. */
public record Delivery(
        String name,
        @Nullable String phone,
        @Nullable String country,
        @Nullable String region,
        @Nullable String city,
        @Nullable String postalCode,
        List<String> lines) {

    /** An address is personal data, so it is kept out of any log line or exception that prints an order or an event. */
    @Override
    public String toString() {
        return "Delivery[hidden]";
    }
}
