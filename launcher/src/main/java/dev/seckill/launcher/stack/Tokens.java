package dev.seckill.launcher.stack;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JOSEObjectType;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.MACSigner;
import com.nimbusds.jwt.JWTClaimNames;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import dev.seckill.launcher.LauncherException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** Signs the tokens that a shop's login would, with a local stack's keys. Safe to share between threads. */
public final class Tokens {

    public static final String ADMIN_SCOPE = "seckill:admin";
    public static final String READ_SCOPE = "seckill:read";

    private static final String SCOPE = "scope";
    private static final String OPERATOR = "local-operator";
    private static final Duration LIFETIME = Duration.ofDays(1);
    private static final JWSHeader HEADER =
            new JWSHeader.Builder(JWSAlgorithm.HS256).type(JOSEObjectType.JWT).build();

    private final Secrets secrets;

    private final Map<String, String> settings;

    /** The settings say which issuer, audience and claims the gateway looks for. */
    public Tokens(Secrets secrets, Map<String, String> settings) {
        this.settings = settings;
        this.secrets = secrets;
    }

    /** Creates the signer for a gateway that has these environment variables. */
    public static Tokens from(Map<String, String> environment) {
        Map<String, String> settings = new HashMap<>();
        environment.forEach(
                (name, value) -> settings.put(name.toLowerCase(Locale.ROOT).replace('_', '.'), value));
        return new Tokens(Secrets.in(environment), settings);
    }

    public String buyer(String id, String... scopes) {
        return sign(secrets.jwt(), claims("seckill.buyers.", id), scopesClaim("seckill.buyers."), scopes);
    }

    public String admin() {
        return operator(ADMIN_SCOPE);
    }

    public String readOnly() {
        return operator(READ_SCOPE);
    }

    public String operator(String... scopes) {
        return sign(secrets.admin(), claims("seckill.operators.", OPERATOR), scopesClaim("seckill.operators."), scopes);
    }

    public String shadowBuyer(String id, String... scopes) {
        return sign(secrets.pressureTest(), new JWTClaimsSet.Builder().subject(id), SCOPE, scopes);
    }

    public String shadowAdmin() {
        return shadowOperator(ADMIN_SCOPE);
    }

    public String shadowOperator(String... scopes) {
        return shadowBuyer(OPERATOR, scopes);
    }

    /** Returns a link that signs in to both lanes. The tokens are in the fragment, which browsers never send. */
    public String consoleLink(String gatewayUrl) {
        return gatewayUrl + "/console#token=" + admin() + "&shadowToken=" + shadowAdmin();
    }

    private JWTClaimsSet.Builder claims(String login, String subject) {
        return new JWTClaimsSet.Builder()
                .claim(settings.getOrDefault(login + "claim", JWTClaimNames.SUBJECT), subject)
                .issuer(settings.get(login + "issuer"))
                .audience(settings.get(login + "audience"));
    }

    /** Returns the first claim that the gateway reads rights from. The setting has other spellings as an environment variable. */
    private String scopesClaim(String login) {
        return Stream.of("scopes-claims", "scopes-claims[0]", "scopesclaims", "scopes.claims")
                .map(name ->
                        settings.getOrDefault(login + name, "").split(",", 2)[0].strip())
                .filter(claim -> !claim.isEmpty())
                .findFirst()
                .orElse(SCOPE);
    }

    private static String sign(String key, JWTClaimsSet.Builder claims, String scopesClaim, String... scopes) {
        claims.claim(JWTClaimNames.EXPIRATION_TIME, Instant.now().plus(LIFETIME).getEpochSecond());
        if (scopes.length > 0) {
            claims.claim(scopesClaim, String.join(" ", scopes));
        }
        SignedJWT token = new SignedJWT(HEADER, claims.build());
        try {
            token.sign(new MACSigner(key));
        } catch (JOSEException e) {
            throw new LauncherException("A key cannot sign: " + e.getMessage(), e);
        }
        return token.serialize();
    }
}
