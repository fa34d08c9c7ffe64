package dev.seckill.selling.redis;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/**
 * Converts this service's times to Redis's. A script compares a claim's deadline with Redis's clock, so a Redis that ran
 * ahead would otherwise refuse every claim as late.
 */
@Component
public class RedisClock {
    private static final Logger log = LoggerFactory.getLogger(RedisClock.class);

    /** A slower reply says too little about the moment at which Redis read its clock. */
    private static final Duration ROUND_TRIP_MAX = Duration.ofMillis(400);

    private static final Duration WARN_FROM = Duration.ofSeconds(1);

    private final RedisNodes redis;
    private final Clock clock;
    private volatile Duration lead = Duration.ZERO;

    RedisClock(RedisNodes redis, Clock clock) {
        this.redis = redis;
        this.clock = clock;
    }

    public Instant atRedis(Instant time) {
        return time.plus(lead);
    }

    /** In a cluster the primary that is furthest ahead counts, so that every bucket can sell. */
    @Scheduled(fixedDelayString = "1s")
    void measure() {
        redis
                .askPrimaries(node -> {
                    Instant asked = clock.instant();
                    return node.time().thenApply(time -> leadOf(asked, parse(time), clock.instant()));
                })
                .values()
                .stream()
                .flatMap(Optional::stream)
                .max(Comparator.naturalOrder())
                .ifPresent(this::setLead);
    }

    /** Returns how far Redis's clock is ahead, or nothing if its reply was too slow to tell. */
    static Optional<Duration> leadOf(Instant asked, Instant atRedis, Instant answered) {
        Duration roundTrip = Duration.between(asked, answered);
        return roundTrip.compareTo(ROUND_TRIP_MAX) > 0
                ? Optional.empty()
                : Optional.of(Duration.between(asked.plus(roundTrip.dividedBy(2)), atRedis));
    }

    private void setLead(Duration measured) {
        if (isLarge(measured) && !isLarge(lead)) {
            log.warn(
                    "Redis's clock is {} ms {} this machine's, so sales can open late or end early. Synchronise the clocks.",
                    measured.abs().toMillis(),
                    measured.isNegative() ? "behind" : "ahead of");
        }
        lead = measured;
    }

    private static boolean isLarge(Duration difference) {
        return difference.abs().compareTo(WARN_FROM) >= 0;
    }

    private static Instant parse(List<String> secondsAndMicros) {
        return Instant.ofEpochSecond(Long.parseLong(secondsAndMicros.getFirst()))
                .plus(Long.parseLong(secondsAndMicros.getLast()), ChronoUnit.MICROS);
    }
}
