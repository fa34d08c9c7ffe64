package dev.seckill.gateway.identity;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JOSEObjectType;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.MACSigner;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import dev.seckill.common.caller.Secret;
import java.time.Duration;
import java.time.Instant;

/** Tokens that the gateway signs itself, for its warm-up and for the demo. */
public final class OwnTokens {
    private OwnTokens() {}

    public static String sign(JWTClaimsSet.Builder claims, Duration lifetime, Secret key) {
        var token = new SignedJWT(
                new JWSHeader.Builder(JWSAlgorithm.HS256)
                        .type(JOSEObjectType.JWT)
                        .build(),
                claims.claim("exp", Instant.now().plus(lifetime).getEpochSecond())
                        .build());
        try {
            token.sign(new MACSigner(key.bytes()));
        } catch (JOSEException e) {
            throw new IllegalStateException(e);
        }
        return token.serialize();
    }
}
