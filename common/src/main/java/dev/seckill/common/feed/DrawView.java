package dev.seckill.common.feed;

import org.jspecify.annotations.Nullable;

/** The fields of a draw in the API, which buyers and operators see alike. They are empty for any other sale. */
public record DrawView(
        @Nullable String seedHash,
        @Nullable String seed,
        boolean beacon,
        @Nullable Long beaconRound,
        @Nullable String beaconSignature,
        DrawCommitment.@Nullable BeaconProblem beaconProblem) {

    public static DrawView of(SaleSnapshot sale) {
        DrawCommitment draw = sale.draw();
        if (draw == null) {
            return new DrawView(null, null, false, null, null, null);
        }
        DrawCommitment.Beacon beacon = draw.beacon();
        return beacon == null
                ? new DrawView(draw.seedHash(), draw.seed(), false, null, null, null)
                : new DrawView(
                        draw.seedHash(), draw.seed(), true, beacon.round(), beacon.signature(), beacon.problem());
    }
}
