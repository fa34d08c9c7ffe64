package dev.seckill.gateway.auth;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.JWSVerifier;
import com.nimbusds.jose.crypto.ECDSAVerifier;
import com.nimbusds.jose.crypto.RSASSAVerifier;
import com.nimbusds.jose.jwk.Curve;
import com.nimbusds.jose.jwk.ECKey;
import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.KeyUse;
import com.nimbusds.jose.jwk.RSAKey;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The keys of a JWKS that can verify a signature. Symmetric keys are ignored, because anyone can read a JWKS. */
record PublicKeys(Map<JWK, JWSVerifier> verifiers) {
    static final PublicKeys NONE = new PublicKeys(Map.of());

    private static final int RSA_BITS_MIN = 2048;

    static PublicKeys of(JWKSet set) throws JOSEException {
        Map<JWK, JWSVerifier> verifiers = new LinkedHashMap<>();
        for (JWK key : set.getKeys()) {
            if (KeyUse.ENCRYPTION.equals(key.getKeyUse())) {
                continue;
            }
            if (key instanceof RSAKey rsa && rsa.size() >= RSA_BITS_MIN) {
                verifiers.put(key, new RSASSAVerifier(rsa));
            } else if (key instanceof ECKey ec && ec.getCurve().equals(Curve.P_256)) {
                verifiers.put(key, new ECDSAVerifier(ec));
            }
        }
        return new PublicKeys(verifiers);
    }

    List<JWSVerifier> verifiersFor(JWSHeader header) {
        return verifiers.entrySet().stream()
                .filter(key -> header.getKeyID() == null
                        || header.getKeyID().equals(key.getKey().getKeyID()))
                .map(Map.Entry::getValue)
                .filter(verifier -> verifier.supportedJWSAlgorithms().contains(header.getAlgorithm()))
                .toList();
    }

    boolean hasAllOf(PublicKeys earlier) {
        return verifiers.keySet().containsAll(earlier.verifiers.keySet());
    }
}
