package dev.seckill.ordering.payment;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.standardwebhooks.Webhook;
import com.standardwebhooks.exceptions.WebhookVerificationException;
import dev.seckill.common.id.Lane;
import dev.seckill.common.order.WebhookNotice;
import dev.seckill.common.problem.ErrorCode;
import dev.seckill.common.problem.Problem;
import dev.seckill.ordering.signing.WebhookKeys;
import java.util.List;
import org.springframework.core.env.Environment;
import org.springframework.stereotype.Component;

/** Checks a notice as the Standard Webhooks specification says, with the keys of its lane. */
@Component
class WebhookVerifier {
    private final List<Webhook> real;
    private final List<Webhook> shadow;

    WebhookVerifier(Environment environment) {
        this.real = WebhookKeys.named("SECKILL_WEBHOOK_SECRET", environment);
        this.shadow = WebhookKeys.ofShadowLane(environment);
    }

    void verify(Lane lane, WebhookNotice notice) {
        String fault = "";
        for (Webhook key : lane == Lane.REAL ? real : shadow) {
            try {
                key.verify(new String(notice.body(), UTF_8), notice.headers());
                return;
            } catch (WebhookVerificationException | RuntimeException e) {
                fault = String.valueOf(e.getMessage());
            }
        }
        throw Problem.of(ErrorCode.UNAUTHENTICATED, "The webhook's signature is not good: " + fault + ".")
                .toException();
    }
}
