package dev.seckill.ordering.event.delivery;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FailedEventServiceTest {

    @ParameterizedTest
    @CsvSource({"0, 500", "1, 1000", "5, 16000", "6, 30000", "64, 30000", "2147483647, 30000"})
    void theDelayDoublesUpToHalfAMinute(int attempts, long millis) {
        assertThat(FailedEventService.delayAfter(attempts)).hasMillis(millis);
    }
}
