package dev.seckill.gateway.challenge;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.HashFunction;
import com.google.common.hash.Hashing;
import dev.seckill.common.caller.Secret;
import dev.seckill.common.feed.SaleSnapshot;
import dev.seckill.common.sale.Challenge;
import io.netty.util.AsciiString;
import java.security.MessageDigest;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import org.jspecify.annotations.Nullable;
import org.springframework.core.env.Environment;
import org.springframework.stereotype.Component;

/**
 * Signs and checks passes, so that any gateway can check one from memory. A pass is {@code challenge.expiry.sale.wave.signature}.
 * The signature also covers the lane and the buyer. It names both the sale and its wave, so that it survives a change of the start.
 */
@Component
public class PassCodec {

    public static final AsciiString HEADER = AsciiString.cached("X-Seckill-Pass");

    /** This bounds how long before a sale a script can begin to work for its accounts. */
    static final Duration LIFETIME = Duration.ofMinutes(15);

    private static final int FIELDS = 5;
    private static final Base64.Encoder BASE64 = Base64.getUrlEncoder().withoutPadding();

    private final HashFunction hmac;

    PassCodec(Environment environment) {
        this.hmac = hmacFor("pass", environment);
    }

    /** Derives a key for one purpose from the secret that all gateways share. */
    static HashFunction hmacFor(String purpose, Environment environment) {
        Secret secret = Secret.named("SECKILL_INTERNAL_SECRET", environment);
        return Hashing.hmacSha256(
                Hashing.hmacSha256(secret.bytes()).hashString(purpose, UTF_8).asBytes());
    }

    public String sign(SaleSnapshot sale, String buyerId, Instant expiresAt) {
        String fields = String.join(
                ".",
                sale.terms().access().requiredChallenge().name(),
                Long.toString(expiresAt.getEpochSecond()),
                sale.ref().id(),
                waveOf(sale));
        return fields + "." + signature(fields, sale, buyerId);
    }

    /** A captcha's pass also serves for a proof of work, so that an operator can switch to that while the captcha is down. */
    public boolean admits(@Nullable String pass, SaleSnapshot sale, String buyerId, long nowMillis) {
        if (pass == null) {
            return false;
        }
        String[] fields = pass.split("\\.", FIELDS);
        if (fields.length < FIELDS) {
            return false;
        }
        String signed = pass.substring(0, pass.length() - fields[4].length() - 1);
        return (fields[2].equals(sale.ref().id()) || fields[3].equals(waveOf(sale)))
                && MessageDigest.isEqual(signature(signed, sale, buyerId).getBytes(UTF_8), fields[4].getBytes(UTF_8))
                && nowMillis < Long.parseLong(fields[1]) * 1000
                && Challenge.valueOf(fields[0]).compareTo(sale.terms().access().requiredChallenge()) >= 0;
    }

    /** A sale with no campaign is a wave of its own. */
    private static String waveOf(SaleSnapshot sale) {
        String campaignId = sale.ref().campaignId();
        return campaignId == null
                ? sale.ref().id()
                : campaignId + "-" + sale.terms().window().startsAt().toEpochMilli();
    }

    private String signature(String fields, SaleSnapshot sale, String buyerId) {
        return BASE64.encodeToString(hmac.hashString(fields + "." + sale.ref().lane() + "." + buyerId, UTF_8)
                .asBytes());
    }
}
