package dev.seckill.ordering.shard;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.common.id.Lane;
import java.sql.SQLException;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import org.junit.jupiter.api.Test;

class FullDiskTrackerTest {
    private static final DatabaseId FIRST = new DatabaseId(Lane.REAL, 0);

    private Instant now = Instant.EPOCH;
    private final FullDiskTracker tracker = new FullDiskTracker(((InstantSource) () -> now).withZone(ZoneOffset.UTC));

    @Test
    void aFullTableIsReportedForItsDatabaseUntilTheRefusalsHaveStopped() {
        tracker.note(FIRST, new SQLException("The table 'payments' is full", "HY000", 1114));

        now = now.plusSeconds(9);
        assertThat(tracker.causeIfFull(FIRST)).contains("It has run out of disk space: The table 'payments' is full");
        assertThat(tracker.causeIfFull(new DatabaseId(Lane.REAL, 1))).isEmpty();
        now = now.plusSeconds(1);
        assertThat(tracker.causeIfFull(FIRST)).isEmpty();
    }

    @Test
    void anotherErrorIsNoFullDisk() {
        tracker.note(FIRST, new SQLException("Deadlock found", "40001", 1213));

        assertThat(tracker.causeIfFull(FIRST)).isEmpty();
    }
}
