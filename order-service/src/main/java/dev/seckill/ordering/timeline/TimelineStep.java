package dev.seckill.ordering.timeline;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.seckill.common.audit.AuditLog;
import dev.seckill.ordering.payment.RecordedPayment;
import dev.seckill.ordering.payment.Refund;
import dev.seckill.ordering.payment.attempt.PaymentAttempt;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * One thing that happened to an order. Each type has only some of the fields.
 *
 * @param id of the attempt, the payment at its provider, the refund or the event
 * @param name the attempt's channel, the payment's method, the event's type or the operator's action
 * @param status as it is now, and not as it was at that time
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
record TimelineStep(
        Instant at,
        Type type,
        @Nullable String id,
        @Nullable String name,
        @Nullable String status,
        @Nullable String provider,
        @Nullable Long amount,
        @Nullable String currency,
        @Nullable String operator,
        @Nullable String error) {

    /** Steps of the same millisecond are listed in this order. */
    enum Type {
        CLAIMED,
        WRITTEN,
        PAYMENT_ATTEMPT,
        PAYMENT,
        OPERATOR_ACTION,
        REFUND,
        EVENT
    }

    enum Delivery {
        /** It has not reached Kafka, or the shop's URL has not answered yet. */
        PENDING,
        /** It is in Kafka, and the lane has no URL. */
        PUBLISHED,
        DELIVERED,
        RETRYING,
        GIVEN_UP
    }

    static TimelineStep of(Instant at, Type type) {
        return new TimelineStep(at, type, null, null, null, null, null, null, null, null);
    }

    static TimelineStep of(PaymentAttempt attempt) {
        return new TimelineStep(
                attempt.createdAt(),
                Type.PAYMENT_ATTEMPT,
                attempt.id(),
                attempt.channel(),
                attempt.status().name(),
                attempt.provider(),
                attempt.amount(),
                attempt.currency(),
                null,
                null);
    }

    static TimelineStep of(RecordedPayment payment) {
        return new TimelineStep(
                payment.receivedAt(),
                Type.PAYMENT,
                payment.paymentId(),
                payment.method(),
                payment.outcome().name(),
                payment.provider(),
                payment.amount(),
                payment.currency(),
                null,
                null);
    }

    static TimelineStep of(Refund refund) {
        return new TimelineStep(
                refund.createdAt(),
                Type.REFUND,
                refund.refundId(),
                null,
                refund.status().name(),
                refund.provider(),
                refund.amount(),
                refund.currency(),
                null,
                refund.lastError());
    }

    static TimelineStep of(AuditLog entry) {
        return new TimelineStep(
                entry.at(), Type.OPERATOR_ACTION, null, entry.action(), null, null, null, null, entry.operator(), null);
    }

    static TimelineStep of(JsonNode event, Delivery delivery, @Nullable String error) {
        return new TimelineStep(
                Instant.parse(event.path("at").asString()),
                Type.EVENT,
                event.path("eventId").asString(),
                event.path("type").asString(),
                delivery.name(),
                null,
                null,
                null,
                null,
                error);
    }
}
