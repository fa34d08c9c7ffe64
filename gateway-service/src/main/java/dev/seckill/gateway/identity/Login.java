package dev.seckill.gateway.identity;

import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import com.google.common.collect.Lists;
import dev.seckill.common.message.ClaimAccepted;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.core.env.Environment;

/**
 * What the tokens of one login must say: the shop's own, or its operators'.
 *
 * @param jwksUrl of the keys for RS256 and ES256
 * @param claim the one that names the caller
 */
record Login(
        @Nullable URI jwksUrl,
        @Nullable String issuer,
        @Nullable String audience,
        @DefaultValue("sub") String claim) {
    static final Login PLAIN = new Login(null, null, null, "sub");

    static Login from(Environment environment, String prefix) {
        Login bound = Binder.get(environment).bindOrCreate(prefix, Login.class);
        URI url = bound.jwksUrl();
        checkArgument(
                url == null || url.toString().matches("https?://[^/]+.*"),
                "%s.jwks-url must be an http or https URL",
                prefix);
        return new Login(
                url, Strings.emptyToNull(bound.issuer()), Strings.emptyToNull(bound.audience()), bound.claim());
    }

    /** Of a token whose signature is good. */
    SignIn read(Map<String, Object> claims, long nowMillis) {
        if (!(claims.get("exp") instanceof Number expiry)) {
            return TokenFault.NO_EXPIRY.rejection();
        }
        if (claims.get("nbf") instanceof Number start && millis(start) > nowMillis) {
            return TokenFault.NOT_YET_VALID.rejection();
        }
        if (issuer != null && !issuer.equals(claims.get("iss"))) {
            return TokenFault.WRONG_ISSUER.rejection();
        }
        Object aud = claims.get("aud");
        if (audience != null && !(aud instanceof List<?> several ? several.contains(audience) : audience.equals(aud))) {
            return TokenFault.WRONG_AUDIENCE.rejection();
        }
        // Some logins write a user's number. One too large to be exact is refused, since two buyers could round alike.
        Object name = claims.get(claim);
        String subject = name instanceof String || name instanceof Long ? name.toString() : "";
        if (subject.isEmpty()
                || subject.codePointCount(0, subject.length()) > ClaimAccepted.TEXT_MAX
                || !UTF_8.newEncoder().canEncode(subject)) {
            return TokenFault.BAD_SUBJECT.rejection();
        }
        return new SignIn.Accepted(new Identity(subject, scopes(claims.get("scope")), millis(expiry)));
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
