package dev.seckill.ordering.order;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class UptimeTrackerTest {
    private static final Instant START = Instant.parse("2030-06-18T12:00:00Z");

    @Test
    void aSilenceOfMoreThanThreeSecondsStartsTheGraceTimeAgain() {
        var uptime = new UptimeTracker();

        assertThat(Stream.of(0, 1, 4, 8, 9)
                        .map(second ->
                                uptime.recordContact(START.plusSeconds(second)).toSeconds()))
                .containsExactly(0L, 1L, 4L, 0L, 1L);
    }
}
