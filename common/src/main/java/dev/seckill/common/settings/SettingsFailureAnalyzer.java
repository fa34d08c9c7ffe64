package dev.seckill.common.settings;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Throwables;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.DataObjectPropertyName;
import org.springframework.boot.context.properties.bind.validation.BindValidationException;
import org.springframework.boot.context.properties.bind.validation.ValidationErrors;
import org.springframework.boot.diagnostics.FailureAnalysis;
import org.springframework.boot.diagnostics.FailureAnalyzer;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.validation.FieldError;

/**
 * Explains a start that failed on a setting with one sentence that names the setting. Boot's own report would print the
 * rejected value, which may hold a password.
 */
@Order(Ordered.HIGHEST_PRECEDENCE)
final class SettingsFailureAnalyzer implements FailureAnalyzer {
    private static final Pattern NAMES_A_SETTING = Pattern.compile("SECKILL_|seckill\\.|spring\\.datasource\\.");

    @Override
    public @Nullable FailureAnalysis analyze(Throwable failure) {
        for (Throwable cause : Throwables.getCausalChain(failure)) {
            String description = cause instanceof BindValidationException invalid
                    ? describe(invalid.getValidationErrors())
                    : cause instanceof IllegalArgumentException ? String.valueOf(cause.getMessage()) : "";
            if (NAMES_A_SETTING.matcher(description).lookingAt()) {
                return new FailureAnalysis(
                        description + ".", "Correct it and start again. See docs/settings.md.", cause);
            }
        }
        return null;
    }

    private static String describe(ValidationErrors errors) {
        return errors.getAllErrors().stream()
                .map(error -> errors.getName()
                        + (error instanceof FieldError field
                                ? "." + DataObjectPropertyName.toDashedForm(field.getField())
                                : "")
                        + " " + error.getDefaultMessage())
                .sorted()
                .collect(joining(". "));
    }
}
