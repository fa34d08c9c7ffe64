package dev.seckill.gateway.auth;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSObject;
import com.nimbusds.jose.JWSVerifier;
import com.nimbusds.jose.crypto.MACVerifier;
import dev.seckill.common.caller.Secret;
import dev.seckill.common.scheduling.BackgroundWorkers;
import dev.seckill.gateway.auth.TokenResult.Accepted;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import java.net.URI;
import java.text.ParseException;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Verifies the tokens of one identity provider. A valid token is verified once and then cached until it expires. */
public final class TokenVerifier {
    private static final String BEARER = "Bearer ";
    private static final Set<JWSAlgorithm> BY_PUBLIC_KEY = Set.of(JWSAlgorithm.RS256, JWSAlgorithm.ES256);

    /** The heap size of a cache entry, not counting the token's text. */
    private static final int ENTRY_BYTES = 300;

    private final Login login;
    private final List<JWSVerifier> secrets;
    private final long cacheBytes;
    private final Clock clock;
    private @Nullable JwksFetcher fetcher;
    private volatile Trust trust;

    /**
     * The keys and the tokens verified with them. They are replaced together, so no token stays cached after its key is
     * withdrawn.
     */
    private record Trust(PublicKeys keys, Cache<String, Accepted> verified) {}

    TokenVerifier(Login login, List<Secret> secrets, long cacheBytes, Clock clock) {
        this.login = login;
        this.secrets = secrets.stream().map(TokenVerifier::verifierOf).toList();
        this.cacheBytes = cacheBytes;
        this.clock = clock;
        this.trust = new Trust(PublicKeys.NONE, emptyCache(cacheBytes));
    }

    /** Starts fetching the public keys periodically. Does nothing if the identity provider has no JWKS URL. */
    void fetchKeys(Duration interval, String name, BackgroundWorkers workers) {
        String url = login.jwksUrl();
        if (url != null) {
            fetcher = new JwksFetcher(
                    URI.create(url),
                    interval,
                    keys -> trust =
                            new Trust(keys, keys.hasAllOf(trust.keys()) ? trust.verified() : emptyCache(cacheBytes)),
                    name,
                    workers);
        }
    }

    public TokenResult check(HttpHeaders headers) {
        String authorization = headers.get(HttpHeaderNames.AUTHORIZATION);
        return authorization == null ? TokenError.MISSING.rejection() : check(authorization);
    }

    /** Takes the value of an {@code Authorization} header. */
    public TokenResult check(String authorization) {
        return check(authorization, clock.millis(), fetcher);
    }

    private TokenResult check(String authorization, long nowMillis, @Nullable JwksFetcher refresher) {
        Trust now = trust;
        TokenResult result = now.verified().getIfPresent(authorization);
        if (result == null) {
            result = verify(authorization, now.keys(), nowMillis, refresher);
            if (result instanceof Accepted accepted) {
                now.verified().put(authorization, accepted);
            }
        }
        return result instanceof Accepted(Identity identity) && identity.expiresAtMillis() <= nowMillis
                ? TokenError.EXPIRED.rejection()
                : result;
    }

    private TokenResult verify(String authorization, PublicKeys keys, long nowMillis, @Nullable JwksFetcher refresher) {
        if (!authorization.regionMatches(true, 0, BEARER, 0, BEARER.length())) {
            return TokenError.MISSING.rejection();
        }
        try {
            JWSObject token =
                    JWSObject.parse(authorization.substring(BEARER.length()).strip());
            JWSAlgorithm algorithm = token.getHeader().getAlgorithm();
            boolean byPublicKey = BY_PUBLIC_KEY.contains(algorithm);
            List<JWSVerifier> verifiers = byPublicKey
                    ? keys.verifiersFor(token.getHeader())
                    : algorithm.equals(JWSAlgorithm.HS256) ? secrets : List.of();
            for (JWSVerifier verifier : verifiers) {
                if (token.verify(verifier)) {
                    Map<String, Object> claims = token.getPayload().toJSONObject();
                    return claims == null ? TokenError.MALFORMED.rejection() : login.read(claims, nowMillis);
                }
            }
            if (byPublicKey && verifiers.isEmpty() && refresher != null) {
                return new TokenResult.Pending(refresher
                        .refresh()
                        .thenApply(fetched -> fetched
                                ? check(authorization, clock.millis(), null)
                                : TokenError.KEYS_UNAVAILABLE.rejection()));
            }
            return TokenError.BAD_SIGNATURE.rejection();
        } catch (ParseException | JOSEException | RuntimeException e) {
            return TokenError.MALFORMED.rejection();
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
