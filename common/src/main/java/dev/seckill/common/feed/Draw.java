package dev.seckill.common.feed;

import com.google.common.hash.Hashing;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/**
 * What anyone may know of a draw, in hex.
 *
 * @param seed none until the draw has been made
 */
public record Draw(String seedHash, @Nullable String seed) {
    public static Draw of(String seed, boolean drawn) {
        return new Draw(
                Hashing.sha256().hashBytes(HexFormat.of().parseHex(seed)).toString(), drawn ? seed : null);
    }
}
