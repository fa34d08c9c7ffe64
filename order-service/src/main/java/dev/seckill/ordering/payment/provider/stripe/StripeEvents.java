package dev.seckill.ordering.payment.provider.stripe;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Strings;
import com.stripe.exception.SignatureVerificationException;
import com.stripe.net.Webhook;
import dev.seckill.common.json.Json;
import dev.seckill.ordering.payment.provider.Charge;
import dev.seckill.ordering.payment.provider.Dispute;
import dev.seckill.ordering.payment.provider.DisputeNotice;
import dev.seckill.ordering.payment.provider.Notice;
import dev.seckill.ordering.payment.provider.ProviderException;
import dev.seckill.ordering.payment.provider.RefundNotice;
import dev.seckill.ordering.payment.provider.RefundResult;
import dev.seckill.ordering.payment.provider.RefundResult.Stage;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * Reads Stripe's events. The SDK checks the signature. Its classes are not used for the contents, because they fit only one version of the
 * API, and the shop chooses the version of its webhook endpoint.
 */
record StripeEvents(String secret, Clock clock) {
    static final String ATTEMPT_ID = "seckill_attempt_id";
    static final String REFUND_KEY = "seckill_refund_key";

    List<Notice> read(String signature, String body) {
        try {
            Webhook.Signature.verifyHeader(body, signature, secret, Webhook.DEFAULT_TOLERANCE, clock);
        } catch (SignatureVerificationException | NumberFormatException | IndexOutOfBoundsException e) {
            throw new ProviderException(
                    ProviderException.Kind.FORGED, "Stripe-Signature is wrong, or more than 5 minutes old.");
        }
        JsonNode event = Json.read(body, JsonNode.class);
        JsonNode object = event.path("data").path("object");
        return switch (text(event, "type")) {
            case "checkout.session.completed", "checkout.session.async_payment_succeeded" ->
                // With a delayed method, such as a bank debit, a session is completed days before its money arrives.
                text(object, "payment_status").equals("paid") ? charge(event, object) : List.of();
            case "refund.created", "refund.updated", "refund.failed", "charge.refund.updated" ->
                List.of(refund(object));
            case "charge.dispute.created", "charge.dispute.closed" -> List.of(dispute(object));
            default -> List.of();
        };
    }

    static RefundResult resultOf(String refundId, String status, @Nullable String failureReason) {
        return switch (status) {
            case "succeeded" -> new RefundResult(Stage.SUCCEEDED, refundId, null);
            case "failed", "canceled" ->
                new RefundResult(Stage.FAILED, refundId, requireNonNullElse(failureReason, status));
            default -> new RefundResult(Stage.PENDING, refundId, null);
        };
    }

    static Charge chargeOf(String attemptId, String paymentId, long amount, String currency, @Nullable Instant paidAt) {
        String code = currency.toUpperCase(Locale.ROOT);
        return new Charge(attemptId, paymentId, StripeAmounts.fromStripe(amount, code), code, paidAt);
    }

    private static List<Notice> charge(JsonNode event, JsonNode session) {
        String attemptId = text(session.path("metadata"), ATTEMPT_ID);
        return attemptId.isEmpty()
                ? List.of()
                : List.of(chargeOf(
                        attemptId,
                        text(session, "payment_intent"),
                        session.required("amount_total").asLong(),
                        text(session, "currency"),
                        Instant.ofEpochSecond(event.required("created").asLong())));
    }

    private static Notice refund(JsonNode refund) {
        return new RefundNotice(
                text(refund, "payment_intent"),
                text(refund.path("metadata"), REFUND_KEY),
                StripeAmounts.fromStripe(
                        refund.required("amount").asLong(),
                        text(refund, "currency").toUpperCase(Locale.ROOT)),
                resultOf(
                        text(refund, "id"),
                        text(refund, "status"),
                        Strings.emptyToNull(text(refund, "failure_reason"))));
    }

    private static Notice dispute(JsonNode dispute) {
        return new DisputeNotice(
                text(dispute, "payment_intent"),
                switch (text(dispute, "status")) {
                    case "won", "warning_closed" -> Dispute.WON;
                    case "lost" -> Dispute.LOST;
                    default -> Dispute.OPEN;
                });
    }

    private static String text(JsonNode object, String field) {
        return object.hasNonNull(field) ? object.get(field).asString() : "";
    }
}
