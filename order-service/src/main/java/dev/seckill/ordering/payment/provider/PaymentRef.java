package dev.seckill.ordering.payment.provider;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Names an attempt to its provider.
 *
 * @param reference the provider's own id for the attempt, if it has given one
 * @param payBy the deadline with which it was started
 */
public record PaymentRef(String attemptId, @Nullable String reference, Instant payBy) {}
