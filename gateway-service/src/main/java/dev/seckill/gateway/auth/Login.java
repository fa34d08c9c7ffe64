package dev.seckill.gateway.auth;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import com.google.common.collect.Lists;
import dev.seckill.common.message.ClaimAccepted;
import jakarta.validation.constraints.Pattern;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The requirements for the tokens of one identity provider: either the buyers' or the operators'.
 *
 * @param jwksUrl the URL of the public keys for RS256 and ES256
 * @param claim the JWT claim that identifies the caller
 * @param scopesClaims the claims that hold the caller's rights. A dot leads into an object, as in {@code realm_access.roles}.
 */
public record Login(
        @Pattern(regexp = "(https?://[^/]+.*)?", message = "must be an http or https URL") @Nullable
        String jwksUrl,

        @Nullable String issuer,
        @Nullable String audience,
        @DefaultValue("sub") String claim,
        @DefaultValue("scope") List<String> scopesClaims) {
    static final Login PLAIN = new Login(null, null, null, "sub", List.of("scope"));

    /** A token that has just been issued must work even if the login's clock is a little ahead. */
    private static final Duration CLOCK_SKEW = Duration.ofSeconds(30);

    /** Treats an empty setting as unset, because Compose passes an unset variable as an empty string. */
    public Login {
        jwksUrl = Strings.emptyToNull(jwksUrl);
        issuer = Strings.emptyToNull(issuer);
        audience = Strings.emptyToNull(audience);
        scopesClaims = scopesClaims.isEmpty() ? List.of("scope") : List.copyOf(scopesClaims);
    }

    /** Validates the claims of a token whose signature has already been verified. */
    TokenResult read(Map<String, Object> claims, long nowMillis) {
        if (!(claims.get("exp") instanceof Number expiry)) {
            return TokenError.NO_EXPIRY.rejection();
        }
        if (claims.get("nbf") instanceof Number start && millis(start) > nowMillis + CLOCK_SKEW.toMillis()) {
            return TokenError.NOT_YET_VALID.rejection();
        }
        if (issuer != null && !issuer.equals(claims.get("iss"))) {
            return TokenError.WRONG_ISSUER.rejection();
        }
        // Cognito's access tokens have no aud, and name the application in client_id.
        Object aud = claims.containsKey("aud") ? claims.get("aud") : claims.get("client_id");
        if (audience != null && !(aud instanceof List<?> several ? several.contains(audience) : audience.equals(aud))) {
            return TokenError.WRONG_AUDIENCE.rejection();
        }
        // Some identity providers use a numeric user id. A number too large to be exact is rejected, because two
        // buyers' ids could round to the same value.
        Object name = claims.get(claim);
        String subject = name instanceof String || name instanceof Long ? name.toString() : "";
        if (subject.isEmpty()
                || subject.codePointCount(0, subject.length()) > ClaimAccepted.TEXT_MAX
                || !UTF_8.newEncoder().canEncode(subject)) {
            return TokenError.BAD_SUBJECT.rejection();
        }
        Set<String> scopes = scopesClaims.stream()
                .flatMap(path -> scopes(valueAt(claims, path)).stream())
                .collect(Collectors.toUnmodifiableSet());
        return new TokenResult.Accepted(new Identity(subject, scopes, millis(expiry)));
    }

    /** A claim's own name may have dots too, as Auth0's URLs do, so each dot is tried as a separator only after the whole name. */
    private static @Nullable Object valueAt(Map<?, ?> object, String path) {
        Object value = object.get(path);
        for (int dot = path.indexOf('.'); value == null && dot >= 0; dot = path.indexOf('.', dot + 1)) {
            if (object.get(path.substring(0, dot)) instanceof Map<?, ?> inner) {
                value = valueAt(inner, path.substring(dot + 1));
            }
        }
        return value;
    }

    private static Set<String> scopes(@Nullable Object claim) {
        return switch (claim) {
            case String text -> Set.copyOf(Splitter.on(' ').omitEmptyStrings().splitToList(text));
            case List<?> list -> Set.copyOf(Lists.transform(list, String::valueOf));
            case null, default -> Set.of();
        };
    }

    private static long millis(Number seconds) {
        return (long) (seconds.doubleValue() * 1000);
    }
}
