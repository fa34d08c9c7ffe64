package dev.seckill.ordering.payment.provider;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Money that a provider has taken for an attempt.
 *
 * @param paymentId the provider's id for it, which is also in its statements
 */
public record Charge(
        String attemptId,
        String paymentId,
        long amount,
        String currency,
        @Nullable Instant paidAt) implements Notice {}
