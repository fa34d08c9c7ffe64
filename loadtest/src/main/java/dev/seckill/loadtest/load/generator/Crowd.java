package dev.seckill.loadtest.load.generator;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.util.Arrays;
import java.util.HexFormat;
import java.util.OptionalInt;
import java.util.concurrent.ThreadLocalRandom;

/** Buyers that no earlier run has used, signed in ahead of time. Their addresses are header text in 10.0.0.0/8. */
public final class Crowd {
    /** Each costs about 200 bytes of heap. */
    public static final int BUYERS_MAX = 2_000_000;

    private static final int ADDRESS_SPACE = 1 << 24;

    private final Mix mix;
    private final String name =
            "load-" + HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextInt()) + "-";
    private final byte[][] tokens;
    private final byte[][] addresses;

    public Crowd(TokenSigner signer, Mix mix) {
        this.mix = mix;
        this.tokens = new byte[mix.buyers()][];
        this.addresses = new byte[mix.addresses()][];
        int firstAddress = ThreadLocalRandom.current().nextInt(ADDRESS_SPACE);
        // Real buyers do not arrive in the order of their ids, which would flatter a database's indexes.
        Arrays.setAll(
                tokens,
                buyer -> signer.sign(name + HexFormat.of().toHexDigits(Integer.reverse(buyer)))
                        .getBytes(US_ASCII));
        Arrays.setAll(addresses, number -> address(firstAddress + number).getBytes(US_ASCII));
    }

    public int size() {
        return tokens.length;
    }

    /** Of one of this crowd's buyers. */
    public OptionalInt numberOf(String buyerId) {
        return buyerId.startsWith(name)
                ? OptionalInt.of(Integer.reverse(HexFormat.fromHexDigits(buyerId.substring(name.length()))))
                : OptionalInt.empty();
    }

    byte[] tokenOf(long request) {
        return tokens[mix.buyerOf(request)];
    }

    byte[] addressOf(long request) {
        return addresses[mix.addressOf(request)];
    }

    private static String address(int number) {
        return "10." + ((number >> 16) & 255) + "." + ((number >> 8) & 255) + "." + (number & 255);
    }
}
