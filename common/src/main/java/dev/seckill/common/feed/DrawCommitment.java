package dev.seckill.common.feed;

import com.google.common.hash.Hashing;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/**
 * The public commitment to a draw's seed, in hex.
 *
 * @param seed null until the draw has been made
 */
public record DrawCommitment(String seedHash, @Nullable String seed) {
    public static DrawCommitment of(String seed, boolean drawn) {
        return new DrawCommitment(
                Hashing.sha256().hashBytes(HexFormat.of().parseHex(seed)).toString(), drawn ? seed : null);
    }
}
