package dev.seckill.ordering.payment;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Maps;
import com.standardwebhooks.Webhook;
import com.standardwebhooks.exceptions.WebhookVerificationException;
import dev.seckill.common.id.Lane;
import dev.seckill.common.problem.Code;
import dev.seckill.common.problem.Problem;
import dev.seckill.ordering.signing.WebhookKeys;
import java.util.List;
import org.springframework.core.env.Environment;
import org.springframework.http.HttpHeaders;
import org.springframework.stereotype.Component;

/** Checks a notice as the Standard Webhooks specification says, with the keys of its lane. */
@Component
class WebhookSignatures {
    private static final List<String> HEADERS = List.of("webhook-id", "webhook-timestamp", "webhook-signature");

    private final List<Webhook> real;
    private final List<Webhook> shadow;

    WebhookSignatures(Environment environment) {
        this.real = WebhookKeys.named("SECKILL_WEBHOOK_SECRET", environment);
        this.shadow = WebhookKeys.ofShadowLane(environment);
    }

    void verify(Lane lane, HttpHeaders request, byte[] body) {
        String fault = "";
        for (Webhook key : lane == Lane.REAL ? real : shadow) {
            try {
                key.verify(new String(body, UTF_8), Maps.toMap(HEADERS, request::getOrEmpty));
                return;
            } catch (WebhookVerificationException | RuntimeException e) {
                fault = String.valueOf(e.getMessage());
            }
        }
        throw Problem.of(Code.UNAUTHENTICATED, "The webhook's signature is not good: " + fault + ".")
                .raise();
    }
}
