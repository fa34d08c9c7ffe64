package dev.seckill.loadtest.generator;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.standardwebhooks.Webhook;
import com.standardwebhooks.exceptions.EmptyWebhookSecretException;
import dev.seckill.launcher.LauncherException;
import dev.seckill.launcher.stack.LocalStack;
import dev.seckill.loadtest.client.Lane;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** The keys that sign a lane's tokens. */
record SigningKeys(String buyers, String operators) {
    /** Reads each key from the environment, or else from the stack in the folder. */
    static SigningKeys find(Lane lane, Map<String, String> environment, Path dir) {
        UnaryOperator<String> lookUp = name -> lookUp(name, environment, dir);
        return switch (lane) {
            case REAL -> new SigningKeys(lookUp.apply("SECKILL_JWT_SECRET"), lookUp.apply("SECKILL_ADMIN_SECRET"));
            case SHADOW -> {
                String key = lookUp.apply("SECKILL_PRESSURE_TEST_SECRET");
                yield new SigningKeys(key, key);
            }
        };
    }

    /** Finds the key of the lane's payment notices in the same way. Only a run that pays needs it. */
    static Webhook forPayments(Lane lane, Map<String, String> environment, Path dir) {
        try {
            return switch (lane) {
                case REAL -> new Webhook(lookUp("SECKILL_WEBHOOK_SECRET", environment, dir));
                case SHADOW -> new Webhook(find(lane, environment, dir).buyers().getBytes(UTF_8));
            };
        } catch (EmptyWebhookSecretException | IllegalArgumentException e) {
            throw new LauncherException("SECKILL_WEBHOOK_SECRET must be whsec_ and base64.", e);
        }
    }

    private static String lookUp(String name, Map<String, String> environment, Path dir) {
        return Optional.ofNullable(environment.get(name))
                .or(() -> LocalStack.existsIn(dir)
                        ? Optional.ofNullable(
                                LocalStack.open(dir).secrets().variables().get(name))
                        : Optional.empty())
                .filter(key -> !key.isEmpty())
                .orElseThrow(() ->
                        new LauncherException("Set %s, or name a stack's folder with --dir. There is no such key in %s."
                                .formatted(name, dir)));
    }

    @Override
    public String toString() {
        return "keys";
    }
}
