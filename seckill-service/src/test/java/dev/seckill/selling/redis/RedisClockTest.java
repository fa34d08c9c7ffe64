package dev.seckill.selling.redis;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RedisClockTest {
    private static final Instant ASKED = Instant.parse("2030-06-18T12:00:00Z");

    @ParameterizedTest
    @CsvSource({"50, 0", "2050, 2000", "-2950, -3000"})
    void theLeadIsMeasuredFromTheMiddleOfTheRoundTrip(long redisRead, long lead) {
        assertThat(RedisClock.leadOf(ASKED, ASKED.plusMillis(redisRead), ASKED.plusMillis(100)))
                .contains(Duration.ofMillis(lead));
    }

    @Test
    void aPauseOfThisProcessIsNotTakenForAClockThatIsBehind() {
        assertThat(RedisClock.leadOf(ASKED, ASKED.plusMillis(1), ASKED.plusSeconds(10)))
                .isEmpty();
    }
}
