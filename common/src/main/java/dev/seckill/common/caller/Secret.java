package dev.seckill.common.caller;

import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.stream.Stream;
import org.springframework.core.env.Environment;

/** A signing key from the environment. No service starts with one that is missing or short. */
public record Secret(String text) {
    private static final int BYTES_MIN = 32;

    public static Secret named(String variable, Environment environment) {
        var secret = new Secret(environment.getProperty(variable, ""));
        checkArgument(
                secret.bytes().length >= BYTES_MIN, "%s must be set to at least %s random bytes", variable, BYTES_MIN);
        return secret;
    }

    /** The variable's secret, then the one it replaces if that is still set. None if neither is. */
    public static List<Secret> withPrevious(String variable, Environment environment) {
        return Stream.of(variable, variable + "_PREVIOUS")
                .filter(name -> !environment.getProperty(name, "").isEmpty())
                .map(name -> named(name, environment))
                .toList();
    }

    public byte[] bytes() {
        return text.getBytes(UTF_8);
    }

    @Override
    public String toString() {
        return "(secret)";
    }
}
