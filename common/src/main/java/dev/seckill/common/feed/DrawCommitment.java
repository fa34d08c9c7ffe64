package dev.seckill.common.feed;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.google.common.hash.Hashing;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/**
 * The public commitment to a draw's seed, in hex.
 *
 * @param seed null until the draw has been made
 */
public record DrawCommitment(
        String seedHash,
        @Nullable String seed,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Beacon beacon) {
    /**
     * The round of the public beacon on which the draw's order also depends.
     *
     * @param signature null until the draw has been made
     * @param problem why the draw is late, if it is
     */
    public record Beacon(
            long round,
            @Nullable String signature,
            @Nullable BeaconProblem problem) {}

    public enum BeaconProblem {
        UNREACHABLE,
        BAD_SIGNATURE
    }

    public static DrawCommitment of(String seed, boolean drawn, @Nullable Beacon beacon) {
        return new DrawCommitment(
                Hashing.sha256().hashBytes(HexFormat.of().parseHex(seed)).toString(), drawn ? seed : null, beacon);
    }
}
