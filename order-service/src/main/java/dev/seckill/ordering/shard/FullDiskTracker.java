package dev.seckill.ordering.shard;

import java.sql.SQLException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.stereotype.Component;

/**
 * Remembers which databases have lately refused a write for lack of space. The health check's own write cannot show that,
 * because it fits in a page that MySQL already has.
 */
@Component
public class FullDiskTracker {
    /** These are MySQL's codes for "Disk full" and "The table is full". */
    private static final Set<Integer> NO_SPACE = Set.of(1021, 1114);

    /** A refused write is retried much sooner than this, so the memory lasts for as long as the disk is full. */
    private static final Duration MEMORY = Duration.ofSeconds(10);

    private final Clock clock;
    private final Map<DatabaseId, Refusal> latest = new ConcurrentHashMap<>();

    private record Refusal(Instant at, String message) {}

    FullDiskTracker(Clock clock) {
        this.clock = clock;
    }

    public Optional<String> causeIfFull(DatabaseId database) {
        return Optional.ofNullable(latest.get(database))
                .filter(refusal -> clock.instant().isBefore(refusal.at().plus(MEMORY)))
                .map(refusal -> "It has run out of disk space: " + refusal.message());
    }

    void note(DatabaseId database, SQLException failure) {
        if (NO_SPACE.contains(failure.getErrorCode())) {
            latest.put(database, new Refusal(clock.instant(), String.valueOf(failure.getMessage())));
        }
    }
}
