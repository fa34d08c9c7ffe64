package dev.seckill.common.request;

import dev.seckill.common.problem.Problem;
import dev.seckill.common.problem.ProblemException;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The key that a client gives a request, by which a retry of that request is recognised. */
public record IdempotencyKey(@Nullable String value) {
    public static final String HEADER = "Idempotency-Key";
    private static final Pattern FORM = Pattern.compile("[ -~]{1,128}");

    public IdempotencyKey {
        if (value != null && !isWellFormed(value)) {
            throw Problem.invalid(HEADER, "must have 1 to 128 printable ASCII characters")
                    .toException();
        }
    }

    public static boolean isWellFormed(String key) {
        return FORM.matcher(key).matches();
    }

    public String required() {
        if (value == null) {
            throw Problem.invalid(HEADER, "is required, so that a retry cannot act twice")
                    .toException();
        }
        return value;
    }

    public static ProblemException reused() {
        return Problem.invalid(HEADER, "was used before with another body").toException();
    }
}
