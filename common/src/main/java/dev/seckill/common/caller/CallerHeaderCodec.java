package dev.seckill.common.caller;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.hash.HashFunction;
import com.google.common.hash.Hashing;
import dev.seckill.common.id.Lane;
import java.security.MessageDigest;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Signs and verifies the header that tells the services behind the gateway who the caller is. */
public final class CallerHeaderCodec {
    public static final String HEADER = "X-Seckill-Caller";

    /** This allows for clocks that differ a little, and still makes a header that leaks into a log useless. */
    private static final Duration LIFETIME = Duration.ofSeconds(60);

    private static final Base64.Encoder BASE64 = Base64.getUrlEncoder().withoutPadding();

    private final HashFunction hmac;

    public CallerHeaderCodec(Secret secret) {
        this.hmac = Hashing.hmacSha256(secret.bytes());
    }

    public String sign(Caller caller, Instant now) {
        String fields = String.join(
                ".",
                caller.kind().name(),
                caller.lane().name(),
                encode(caller.subject()),
                encode(String.join(" ", caller.scopes())),
                Long.toString(now.plus(LIFETIME).getEpochSecond()));
        return fields + "." + signature(fields);
    }

    public Optional<Caller> verify(@Nullable String header, Instant now) {
        int lastDot = header == null ? -1 : header.lastIndexOf('.');
        if (header == null || lastDot < 0) {
            return Optional.empty();
        }
        String signed = header.substring(0, lastDot);
        if (!MessageDigest.isEqual(
                signature(signed).getBytes(UTF_8), header.substring(lastDot + 1).getBytes(UTF_8))) {
            return Optional.empty();
        }
        String[] fields = signed.split("\\.", -1);
        if (Long.parseLong(fields[4]) < now.getEpochSecond()) {
            return Optional.empty();
        }
        return Optional.of(new Caller(
                Caller.Kind.valueOf(fields[0]),
                Lane.valueOf(fields[1]),
                decode(fields[2]),
                Set.copyOf(Splitter.on(' ').omitEmptyStrings().splitToList(decode(fields[3])))));
    }

    private String signature(String fields) {
        return BASE64.encodeToString(hmac.hashString(fields, UTF_8).asBytes());
    }

    private static String encode(String text) {
        return BASE64.encodeToString(text.getBytes(UTF_8));
    }

    private static String decode(String field) {
        return new String(Base64.getUrlDecoder().decode(field), UTF_8);
    }
}
