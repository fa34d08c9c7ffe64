package dev.seckill.loadtest.generator.engine;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.seckill.launcher.LauncherException;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import tools.jackson.databind.json.JsonMapper;

/** Signs HS256 tokens with one reused MAC, since a run may need a million. Not for sharing between threads. */
public final class TokenSigner {
    private static final String ALGORITHM = "HmacSHA256";
    private static final Duration LIFETIME = Duration.ofHours(2);
    private static final Base64.Encoder BASE64 = Base64.getUrlEncoder().withoutPadding();
    private static final String HEADER = BASE64.encodeToString("{\"alg\":\"HS256\",\"typ\":\"JWT\"}".getBytes(UTF_8));

    private final Mac mac;
    private final Map<String, Object> claims;

    /** Every token carries the shared claims, such as {@code iss}, besides its subject and expiry. */
    public TokenSigner(String secret, Map<String, String> sharedClaims) {
        claims = new HashMap<>(sharedClaims);
        claims.put("exp", Instant.now().plus(LIFETIME).getEpochSecond());
        try {
            mac = Mac.getInstance(ALGORITHM);
            mac.init(new SecretKeySpec(secret.getBytes(UTF_8), ALGORITHM));
        } catch (GeneralSecurityException e) {
            throw new LauncherException("The key cannot sign tokens: " + e.getMessage(), e);
        }
    }

    public String sign(String subject) {
        claims.put("sub", subject);
        String content =
                HEADER + "." + BASE64.encodeToString(JsonMapper.shared().writeValueAsBytes(claims));
        return content + "." + BASE64.encodeToString(mac.doFinal(content.getBytes(US_ASCII)));
    }
}
