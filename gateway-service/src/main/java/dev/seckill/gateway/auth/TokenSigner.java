package dev.seckill.gateway.auth;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JOSEObjectType;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.MACSigner;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import dev.seckill.common.caller.Secret;
import java.time.Instant;

/** Signs the tokens that the gateway issues itself, for its warm-up and for the demo. */
public final class TokenSigner {
    private TokenSigner() {}

    public static String sign(JWTClaimsSet.Builder claims, Instant expiresAt, Secret key) {
        var token = new SignedJWT(
                new JWSHeader.Builder(JWSAlgorithm.HS256)
                        .type(JOSEObjectType.JWT)
                        .build(),
                claims.claim("exp", expiresAt.getEpochSecond()).build());
        try {
            token.sign(new MACSigner(key.bytes()));
        } catch (JOSEException e) {
            throw new IllegalStateException(e);
        }
        return token.serialize();
    }
}
