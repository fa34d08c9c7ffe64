package dev.seckill.loadtest.baseline;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSVerifier;
import com.nimbusds.jose.crypto.MACVerifier;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import java.text.ParseException;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Checks buyers' tokens and remembers the good ones, as Seckill's gateway does. */
public final class BuyerTokens {
    public static final String SECRET_VARIABLE = "SECKILL_JWT_SECRET";

    private static final String BEARER = "Bearer ";
    private static final int REMEMBERED_MAX = 100_000;

    private record Verified(String buyerId, Instant expiresAt) {}

    private final Cache<String, Verified> remembered = Caffeine.newBuilder()
            .maximumSize(REMEMBERED_MAX)
            .executor(Runnable::run)
            .build();
    private final JWSVerifier verifier;

    public BuyerTokens() throws JOSEException {
        verifier = new MACVerifier(requireNonNull(System.getenv(SECRET_VARIABLE), SECRET_VARIABLE + " is not set"));
    }

    public Optional<String> buyerOf(@Nullable String authorization) {
        if (authorization == null || !authorization.startsWith(BEARER)) {
            return Optional.empty();
        }
        return Optional.ofNullable(remembered.getIfPresent(authorization))
                .or(() -> verify(authorization))
                .filter(token -> token.expiresAt().isAfter(Instant.now()))
                .map(Verified::buyerId);
    }

    private Optional<Verified> verify(String authorization) {
        try {
            SignedJWT token = SignedJWT.parse(authorization.substring(BEARER.length()));
            JWTClaimsSet claims = token.getJWTClaimsSet();
            if (!token.verify(verifier) || claims.getSubject() == null || claims.getExpirationTime() == null) {
                return Optional.empty();
            }
            Verified verified =
                    new Verified(claims.getSubject(), claims.getExpirationTime().toInstant());
            remembered.put(authorization, verified);
            return Optional.of(verified);
        } catch (ParseException | JOSEException forged) {
            return Optional.empty();
        }
    }
}
