package dev.seckill.common.redis;

import java.util.List;
import java.util.stream.Stream;

/** The fields of a sale in {@link LaneKeys#funnel}: a count for each outcome, then one for each band of reply times. */
public final class FunnelFields {
    /** The upper bound of each histogram bucket. The last bucket also counts all slower replies. */
    public static final List<Integer> REPLY_MILLIS = List.of(5, 10, 15, 20, 30, 50, 75, 100, 150, 250, 500, 1000, 3000);

    private FunnelFields() {}

    public static List<String> of(String saleId) {
        return Stream.concat(
                        Stream.of(FunnelOutcome.values()).map(FunnelOutcome::name),
                        REPLY_MILLIS.stream().map(bound -> bound + "ms"))
                .map(name -> saleId + ":" + name)
                .toList();
    }

    /** The index, in the list that {@link #of} returns, of the field that counts this reply time. */
    public static int ofReplyTime(long millis) {
        int band = 0;
        while (band < REPLY_MILLIS.size() - 1 && millis > REPLY_MILLIS.get(band)) {
            band++;
        }
        return FunnelOutcome.values().length + band;
    }
}
