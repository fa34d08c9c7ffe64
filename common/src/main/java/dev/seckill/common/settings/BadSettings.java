package dev.seckill.common.settings;

import com.google.common.base.Throwables;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.diagnostics.FailureAnalysis;
import org.springframework.boot.diagnostics.FailureAnalyzer;

/** Ends a start that a setting has stopped with the sentence that names it, in place of a stack trace. */
final class BadSettings implements FailureAnalyzer {
    private static final Pattern NAMES_A_SETTING = Pattern.compile("SECKILL_|seckill\\.");

    @Override
    public @Nullable FailureAnalysis analyze(Throwable failure) {
        return Throwables.getCausalChain(failure).stream()
                .filter(cause -> cause instanceof IllegalArgumentException
                        && NAMES_A_SETTING
                                .matcher(String.valueOf(cause.getMessage()))
                                .lookingAt())
                .findFirst()
                .map(cause -> new FailureAnalysis(
                        cause.getMessage() + ".", "Correct it and start again. See docs/settings.md.", cause))
                .orElse(null);
    }
}
