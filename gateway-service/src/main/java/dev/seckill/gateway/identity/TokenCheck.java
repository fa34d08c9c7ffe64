package dev.seckill.gateway.identity;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSObject;
import com.nimbusds.jose.JWSVerifier;
import com.nimbusds.jose.crypto.MACVerifier;
import dev.seckill.common.caller.Secret;
import dev.seckill.common.loop.Loops;
import dev.seckill.gateway.identity.SignIn.Accepted;
import java.net.URI;
import java.text.ParseException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Verifies the tokens of one login. A good token is verified once, and then known until it expires. */
public final class TokenCheck {
    private static final String BEARER = "Bearer ";
    private static final Set<JWSAlgorithm> BY_PUBLIC_KEY = Set.of(JWSAlgorithm.RS256, JWSAlgorithm.ES256);

    /** What an entry takes on the heap besides the token's own text. */
    private static final int ENTRY_BYTES = 300;

    private final Login login;
    private final List<JWSVerifier> secrets;
    private final long cacheBytes;
    private @Nullable KeyFetcher fetcher;
    private volatile Trust trust;

    /** Replaced as one, so that no token stays known after its key has been withdrawn. */
    private record Trust(PublicKeys keys, Cache<String, Accepted> verified) {}

    TokenCheck(Login login, List<Secret> secrets, long cacheBytes) {
        this.login = login;
        this.secrets = secrets.stream().map(TokenCheck::verifierOf).toList();
        this.cacheBytes = cacheBytes;
        this.trust = new Trust(PublicKeys.NONE, emptyCache(cacheBytes));
    }

    /** Does nothing for a login that has no JWKS. */
    void fetchKeys(Duration interval, String name, Loops loops) {
        URI url = login.jwksUrl();
        if (url != null) {
            fetcher = new KeyFetcher(
                    url,
                    interval,
                    keys -> trust =
                            new Trust(keys, keys.hasAllOf(trust.keys()) ? trust.verified() : emptyCache(cacheBytes)),
                    name,
                    loops);
        }
    }

    public SignIn check(@Nullable String authorization, long nowMillis) {
        return authorization == null ? TokenFault.MISSING.rejection() : check(authorization, nowMillis, fetcher);
    }

    private SignIn check(String authorization, long nowMillis, @Nullable KeyFetcher lastResort) {
        Trust now = trust;
        SignIn signIn = now.verified().getIfPresent(authorization);
        if (signIn == null) {
            signIn = verify(authorization, now.keys(), nowMillis, lastResort);
            if (signIn instanceof Accepted accepted) {
                now.verified().put(authorization, accepted);
            }
        }
        return signIn instanceof Accepted(Identity identity) && identity.expiresAtMillis() <= nowMillis
                ? TokenFault.EXPIRED.rejection()
                : signIn;
    }

    private SignIn verify(String authorization, PublicKeys keys, long nowMillis, @Nullable KeyFetcher lastResort) {
        if (!authorization.regionMatches(true, 0, BEARER, 0, BEARER.length())) {
            return TokenFault.MISSING.rejection();
        }
        try {
            JWSObject token =
                    JWSObject.parse(authorization.substring(BEARER.length()).strip());
            JWSAlgorithm algorithm = token.getHeader().getAlgorithm();
            boolean byPublicKey = BY_PUBLIC_KEY.contains(algorithm);
            List<JWSVerifier> verifiers = byPublicKey
                    ? keys.suiting(token.getHeader())
                    : algorithm.equals(JWSAlgorithm.HS256) ? secrets : List.of();
            for (JWSVerifier verifier : verifiers) {
                if (token.verify(verifier)) {
                    Map<String, Object> claims = token.getPayload().toJSONObject();
                    return claims == null ? TokenFault.MALFORMED.rejection() : login.read(claims, nowMillis);
                }
            }
            if (byPublicKey && verifiers.isEmpty() && lastResort != null) {
                return new SignIn.Pending(lastResort
                        .refresh()
                        .thenApply(fetched -> fetched
                                ? check(authorization, System.currentTimeMillis(), null)
                                : TokenFault.KEYS_UNAVAILABLE.rejection()));
            }
            return TokenFault.BAD_SIGNATURE.rejection();
        } catch (ParseException | JOSEException | RuntimeException e) {
            return TokenFault.MALFORMED.rejection();
        }
    }

    private static Cache<String, Accepted> emptyCache(long bytes) {
        return Caffeine.newBuilder()
                .maximumWeight(bytes)
                .<String, Accepted>weigher((header, accepted) -> header.length() + ENTRY_BYTES)
                .executor(Runnable::run)
                .build();
    }

    private static JWSVerifier verifierOf(Secret secret) {
        try {
            return new MACVerifier(secret.bytes());
        } catch (JOSEException e) {
            throw new IllegalArgumentException(e);
        }
    }
}
