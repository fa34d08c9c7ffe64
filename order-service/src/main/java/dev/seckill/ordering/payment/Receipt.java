package dev.seckill.ordering.payment;

import org.jspecify.annotations.Nullable;
import com.fasterxml.jackson.annotation.JsonInclude;

/** The answer to a payment notice. */
@JsonInclude(JsonInclude.Include.NON_NULL)
record Receipt(PaymentOutcome outcome, @Nullable PaymentOutcome originalOutcome, @Nullable String refundId) {}
