package dev.seckill.ordering.signing;

import com.standardwebhooks.Webhook;
import com.standardwebhooks.exceptions.EmptyWebhookSecretException;
import dev.seckill.common.caller.Secret;
import java.util.ArrayList;
import java.util.List;
import org.springframework.core.env.Environment;

/** Loads Standard Webhooks signing keys from the environment. */
public final class WebhookKeys {
    private WebhookKeys() {}

    /** Returns the key in the named variable, followed by the previous key if that is still set. */
    public static List<Webhook> named(String variable, Environment environment) {
        Secret.named(variable, environment);
        List<Webhook> keys = new ArrayList<>();
        for (Secret secret : Secret.withPrevious(variable, environment)) {
            try {
                keys.add(new Webhook(secret.text()));
            } catch (IllegalArgumentException | EmptyWebhookSecretException e) {
                String name = keys.isEmpty() ? variable : variable + "_PREVIOUS";
                throw new IllegalArgumentException(name + " must be whsec_ and at least 24 bytes in base64", e);
            }
        }
        return keys;
    }

    /** Returns the shadow lane's key, which is the pressure-test secret that this lane uses for every purpose. */
    public static List<Webhook> ofShadowLane(Environment environment) {
        try {
            return List.of(new Webhook(
                    Secret.named("SECKILL_PRESSURE_TEST_SECRET", environment).bytes()));
        } catch (EmptyWebhookSecretException e) {
            throw new IllegalArgumentException(e);
        }
    }
}
