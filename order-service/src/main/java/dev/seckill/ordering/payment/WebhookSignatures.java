package dev.seckill.ordering.payment;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Maps;
import com.standardwebhooks.Webhook;
import com.standardwebhooks.exceptions.EmptyWebhookSecretException;
import com.standardwebhooks.exceptions.WebhookVerificationException;
import dev.seckill.common.caller.Secret;
import dev.seckill.common.id.Lane;
import dev.seckill.common.problem.Code;
import dev.seckill.common.problem.Problem;
import java.util.List;
import org.springframework.core.env.Environment;
import org.springframework.http.HttpHeaders;
import org.springframework.stereotype.Component;

/** Checks a notice as the Standard Webhooks specification says, with the key of its lane. */
@Component
class WebhookSignatures {
    private static final List<String> HEADERS = List.of("webhook-id", "webhook-timestamp", "webhook-signature");

    private final Webhook real;
    private final Webhook shadow;

    WebhookSignatures(Environment environment) throws EmptyWebhookSecretException {
        try {
            this.real = new Webhook(
                    Secret.named("SECKILL_WEBHOOK_SECRET", environment).text());
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(
                    "SECKILL_WEBHOOK_SECRET must be whsec_ and at least 24 bytes in base64", e);
        }
        this.shadow = new Webhook(
                Secret.named("SECKILL_PRESSURE_TEST_SECRET", environment).bytes());
    }

    void verify(Lane lane, HttpHeaders request, byte[] body) {
        try {
            (lane == Lane.REAL ? real : shadow)
                    .verify(new String(body, UTF_8), Maps.toMap(HEADERS, request::getOrEmpty));
        } catch (WebhookVerificationException | RuntimeException e) {
            throw Problem.of(Code.UNAUTHENTICATED, "The webhook's signature is not good: " + e.getMessage() + ".")
                    .raise();
        }
    }
}
