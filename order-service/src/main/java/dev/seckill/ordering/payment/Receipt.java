package dev.seckill.ordering.payment;

import com.fasterxml.jackson.annotation.JsonInclude;
import org.jspecify.annotations.Nullable;

/** The answer to a payment notice. */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Receipt(
        PaymentOutcome outcome,
        @Nullable PaymentOutcome originalOutcome,
        @Nullable String refundId) {}
