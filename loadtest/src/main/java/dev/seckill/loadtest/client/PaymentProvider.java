package dev.seckill.loadtest.client;

import com.standardwebhooks.Webhook;
import com.standardwebhooks.exceptions.WebhookSigningException;
import java.time.Instant;
import java.util.Map;
import java.util.UUID;
import tools.jackson.databind.json.JsonMapper;

/** The shop's payment back end, which reports to the webhook. */
public record PaymentProvider(SeckillClient client, Webhook key) {

    /** Reports a successful payment. Reporting the same payment again sends a duplicate notice. */
    public Reply report(Payment payment) {
        return report(Map.of(
                "type", "payment.succeeded",
                "orderId", payment.orderId(),
                "paymentId", payment.paymentId(),
                "amount", payment.amount(),
                "currency", payment.currency(),
                "method", "balance"));
    }

    /** Sends any notice, such as {@code refund.succeeded}. */
    public Reply report(Map<String, ?> notice) {
        return client.send(signed(JsonMapper.shared().writeValueAsString(notice), Instant.now()));
    }

    /** Builds the webhook request for any body, signed with the given timestamp, without sending it. */
    public Request signed(String body, Instant at) {
        String id = "message-" + UUID.randomUUID();
        try {
            return Request.post("/payments/webhook")
                    .header("webhook-id", id)
                    .header("webhook-timestamp", Long.toString(at.getEpochSecond()))
                    .header("webhook-signature", key.sign(id, at.getEpochSecond(), body))
                    .body(body);
        } catch (WebhookSigningException e) {
            throw new CallFailedException("The webhook's key cannot sign", e);
        }
    }
}
