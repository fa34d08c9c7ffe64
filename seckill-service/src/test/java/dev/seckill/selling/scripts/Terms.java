package dev.seckill.selling.scripts;

import java.time.Duration;
import java.time.Instant;
import java.util.Map;

/** One version of a sale's terms. The window lies hours from now, so no test races the clock. */
record Terms(long version, State state, boolean allowRebuy) {
    static final int QUANTITY_MAX = 3;
    static final long PRICE = 999_999_999_999L;

    enum State {
        SCHEDULED,
        OPEN,
        PAUSED,
        ENDED_BY_OPERATOR,
        ENDED_BY_CLOCK;

        boolean ended() {
            return this == ENDED_BY_OPERATOR || this == ENDED_BY_CLOCK;
        }
    }

    static Terms of(long version, State state) {
        return new Terms(version, state, true);
    }

    Map<String, Object> fields() {
        Instant now = Instant.now();
        String position = switch (state) {
            case SCHEDULED, OPEN, ENDED_BY_CLOCK -> "ON";
            case PAUSED -> "PAUSED";
            case ENDED_BY_OPERATOR -> "ENDED";
        };
        Instant startsAt = now.plus(Duration.ofHours(state == State.SCHEDULED ? 1 : -2));
        Instant endsAt = now.plus(Duration.ofHours(state == State.ENDED_BY_CLOCK ? -1 : 2));
        return Map.of(
                "switch", position,
                "startsAt", startsAt.toEpochMilli(),
                "endsAt", endsAt.toEpochMilli(),
                "price", PRICE,
                "maxQuantity", QUANTITY_MAX,
                "allowRebuy", allowRebuy);
    }
}
