package dev.seckill.ordering.payment;

import dev.seckill.common.id.OrderId;
import org.jspecify.annotations.Nullable;

/** Money that the shop's payment back end says it has taken. */
public record Payment(
        OrderId order,
        String paymentId,
        long amount,
        String currency,
        @Nullable String method) {}
