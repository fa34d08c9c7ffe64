package dev.seckill.loadtest.audit.draw;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.seckill.launcher.LauncherException;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.Collection;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** A draw's seed, in hex, and the order that follows from it. This shares no code with the services. */
public record Seed(String hex) {
    private static final String HMAC = "HmacSHA256";

    public Seed {
        if (!hex.matches("\\p{XDigit}{64}")) {
            throw new LauncherException("A seed is 64 hex digits.");
        }
    }

    public String hash() {
        try {
            return HexFormat.of()
                    .formatHex(MessageDigest.getInstance("SHA-256")
                            .digest(HexFormat.of().parseHex(hex)));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Returns the buyer's lot. Buyers are placed in ascending order of their lots. */
    public String lotOf(String buyerId) {
        return hmacOf(buyerId.getBytes(UTF_8));
    }

    /** Returns the seed that orders a draw with a beacon, whose signature is in hex. */
    public Seed mixedWith(String beaconSignature) {
        return new Seed(hmacOf(HexFormat.of().parseHex(beaconSignature)));
    }

    private String hmacOf(byte[] message) {
        try {
            Mac mac = Mac.getInstance(HMAC);
            mac.init(new SecretKeySpec(HexFormat.of().parseHex(hex), HMAC));
            return HexFormat.of().formatHex(mac.doFinal(message));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    public List<String> inOrder(Collection<String> buyerIds) {
        return buyerIds.stream()
                .map(id -> Map.entry(lotOf(id), id))
                .sorted(Map.Entry.comparingByKey())
                .map(Map.Entry::getValue)
                .toList();
    }
}
