package dev.seckill.common.request;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TimeParserTest {
    @ParameterizedTest
    @ValueSource(strings = {"2030-06-18T20:00:00+08:00", "2030-06-18 20:00:00+08:00", "2030-06-18t12:00:00.000z"})
    void everySpellingOfRfc3339NamesTheSameInstant(String text) {
        assertThat(TimeParser.parse("startsAt", text)).isEqualTo(Instant.parse("2030-06-18T12:00:00Z"));
    }
}
