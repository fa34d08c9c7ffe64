package dev.seckill.gateway.identity;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSObject;
import com.nimbusds.jose.crypto.MACVerifier;
import dev.seckill.common.caller.Secret;
import dev.seckill.common.message.ClaimAccepted;
import dev.seckill.gateway.identity.SignIn.Accepted;
import dev.seckill.gateway.identity.SignIn.Rejected;
import java.text.ParseException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Verifies the tokens of one key. A good token is verified once, and then known until it expires. */
public final class TokenCheck {
    private static final String BEARER = "Bearer ";

    /** What an entry takes on the heap besides the token's own text. */
    private static final int ENTRY_BYTES = 300;

    private final MACVerifier key;
    private final Cache<String, Accepted> verified;

    TokenCheck(Secret secret, long cacheBytes) {
        try {
            this.key = new MACVerifier(secret.bytes());
        } catch (JOSEException e) {
            throw new IllegalArgumentException(e);
        }
        this.verified = Caffeine.newBuilder()
                .maximumWeight(cacheBytes)
                .<String, Accepted>weigher((header, accepted) -> header.length() + ENTRY_BYTES)
                .executor(Runnable::run)
                .build();
    }

    public SignIn check(@Nullable String authorization, long nowMillis) {
        if (authorization == null) {
            return new Rejected(TokenFault.MISSING);
        }
        SignIn signIn = verified.getIfPresent(authorization);
        if (signIn == null) {
            signIn = verify(authorization, nowMillis);
            if (signIn instanceof Accepted accepted) {
                verified.put(authorization, accepted);
            }
        }
        return signIn instanceof Accepted(Identity identity) && identity.expiresAtMillis() <= nowMillis
                ? new Rejected(TokenFault.EXPIRED)
                : signIn;
    }

    private SignIn verify(String authorization, long nowMillis) {
        if (!authorization.regionMatches(true, 0, BEARER, 0, BEARER.length())) {
            return new Rejected(TokenFault.MISSING);
        }
        try {
            JWSObject token =
                    JWSObject.parse(authorization.substring(BEARER.length()).strip());
            if (!token.getHeader().getAlgorithm().equals(JWSAlgorithm.HS256) || !token.verify(key)) {
                return new Rejected(TokenFault.BAD_SIGNATURE);
            }
            Map<String, Object> claims = token.getPayload().toJSONObject();
            return claims == null ? new Rejected(TokenFault.MALFORMED) : read(claims, nowMillis);
        } catch (ParseException | JOSEException | RuntimeException e) {
            return new Rejected(TokenFault.MALFORMED);
        }
    }

    private static SignIn read(Map<String, Object> claims, long nowMillis) {
        if (!(claims.get("exp") instanceof Number expiry)) {
            return new Rejected(TokenFault.NO_EXPIRY);
        }
        if (claims.get("nbf") instanceof Number start && millis(start) > nowMillis) {
            return new Rejected(TokenFault.NOT_YET_VALID);
        }
        // Some logins write a user's number. One too large to be exact is refused, since two buyers could round alike.
        Object sub = claims.get("sub");
        String subject = sub instanceof String || sub instanceof Long ? sub.toString() : "";
        if (subject.isEmpty()
                || subject.codePointCount(0, subject.length()) > ClaimAccepted.TEXT_MAX
                || !UTF_8.newEncoder().canEncode(subject)) {
            return new Rejected(TokenFault.BAD_SUBJECT);
        }
        return new Accepted(new Identity(subject, scopes(claims.get("scope")), millis(expiry)));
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
