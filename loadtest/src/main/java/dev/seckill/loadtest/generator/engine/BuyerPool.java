package dev.seckill.loadtest.generator.engine;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.seckill.launcher.process.Parallel;
import dev.seckill.loadtest.client.ChallengeSolver;
import io.netty.util.NetUtil;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.OptionalInt;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** New buyers whose tokens are signed before the run. Their addresses are in 10.0.0.0/8 and are sent in a header. */
public final class BuyerPool {
    /** Each buyer costs about 200 bytes of heap. */
    public static final int BUYERS_MAX = 2_000_000;

    private static final int ADDRESS_SPACE = 1 << 24;
    private static final int SOLVING_THREADS = 16;

    private final TrafficMix mix;
    private final String name =
            "load-" + HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextInt()) + "-";
    private final byte[][] tokens;
    private final byte[][] addresses;

    public BuyerPool(TokenSigner signer, TrafficMix mix) {
        this.mix = mix;
        this.tokens = new byte[mix.buyers()][];
        this.addresses = new byte[mix.addresses()][];
        int firstAddress = ThreadLocalRandom.current().nextInt(ADDRESS_SPACE);
        // The bits are reversed, because ids that arrive in ascending order would be unrealistically easy on the
        // indexes.
        Arrays.setAll(
                tokens,
                buyer -> signer.sign(name + HexFormat.of().toHexDigits(Integer.reverse(buyer)))
                        .getBytes(US_ASCII));
        Arrays.setAll(addresses, number -> address(firstAddress + number).getBytes(US_ASCII));
    }

    public int size() {
        return tokens.length;
    }

    /** Returns the buyer's number, or nothing if the id does not belong to this pool. */
    public OptionalInt numberOf(String buyerId) {
        return buyerId.startsWith(name)
                ? OptionalInt.of(Integer.reverse(HexFormat.fromHexDigits(buyerId.substring(name.length()))))
                : OptionalInt.empty();
    }

    /** Has each buyer send the pass that the function gets for their token. It is stored behind the token, as the next header. */
    public void carryPasses(UnaryOperator<String> passForToken) {
        Parallel.map(SOLVING_THREADS, IntStream.range(0, tokens.length).boxed().toList(), buyer -> {
            String token = new String(tokens[buyer], US_ASCII);
            tokens[buyer] =
                    (token + "\r\n" + ChallengeSolver.HEADER + ": " + passForToken.apply(token)).getBytes(US_ASCII);
            return buyer;
        });
    }

    boolean isRetried(long request) {
        return mix.isRetried(request);
    }

    byte[] tokenOf(long request) {
        return tokens[mix.buyerOf(request)];
    }

    byte[] addressOf(long request) {
        return addresses[mix.addressOf(request)];
    }

    private static String address(int number) {
        return NetUtil.intToIpAddress((10 << 24) | (number % ADDRESS_SPACE));
    }
}
