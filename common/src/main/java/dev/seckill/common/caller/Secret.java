package dev.seckill.common.caller;

import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.core.env.Environment;

/** A signing key from the environment. No service starts with one that is missing, short or easy to guess. */
public record Secret(String text) {
    private static final int BYTES_MIN = 32;

    private static final String ALLOW_WEAK = "seckill.allow-weak-secrets";

    @CanIgnoreReturnValue
    public static Secret named(String variable, Environment environment) {
        Secret secret = longEnough(variable, environment);
        checkArgument(
                environment.getProperty(ALLOW_WEAK, Boolean.class, false) || !WeakSecretDetector.isEasy(secret.text()),
                "%s is weak: it is made of words, runs or repeats. ./seckill secrets makes random ones",
                variable);
        return secret;
    }

    /**
     * Returns the current secret and then the previous one, leaving out whichever is not set. The previous secret may
     * be weak, since that is a reason to replace it.
     */
    public static List<Secret> withPrevious(String variable, Environment environment) {
        return Stream.of(variable, variable + "_PREVIOUS")
                .filter(name -> !environment.getProperty(name, "").isEmpty())
                .map(name -> name.equals(variable) ? named(name, environment) : longEnough(name, environment))
                .toList();
    }

    public byte[] bytes() {
        return text.getBytes(UTF_8);
    }

    @Override
    public String toString() {
        return "(secret)";
    }

    private static Secret longEnough(String variable, Environment environment) {
        var secret = new Secret(environment.getProperty(variable, ""));
        checkArgument(!secret.text().isEmpty(), "%s is not set. ./seckill secrets makes every secret", variable);
        checkArgument(
                secret.bytes().length >= BYTES_MIN,
                "%s is too short: it needs at least %s random bytes",
                variable,
                BYTES_MIN);
        return secret;
    }
}
