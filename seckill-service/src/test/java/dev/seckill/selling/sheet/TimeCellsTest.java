package dev.seckill.selling.sheet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.time.ZoneId;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TimeCellsTest {

    private static final ZoneId SHANGHAI = ZoneId.of("Asia/Shanghai");

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2030-06-18 20:00",
                "2030-06-18T20:00:00",
                "2030-06-18T20:00:00.000+08:00",
                "2030-06-18T12:00Z",
                "2030-06-18 12:00 UTC",
                "2030-06-18 21:00 +0900",
                "2030/6/18 20:00",
                "2030.06.18 20:00:00",
                "2030年6月18日 20:00",
                "2030年6月18日20点",
                "2030年06月18日 20时00分",
                "2030/6/18 下午8:00",
                "2030年6月18日 周二 晚上8点",
                "18/06/2030 20:00",
                "6/18/2030 8:00 PM",
                "6/18/30 20:00",
                "18.06.2030 20:00",
                "18 Jun 2030 20:00",
                "18-Jun-30 8pm",
                "June 18, 2030 at 8:00 p.m.",
                "Tue, 18th June 2030, 20:00"
            })
    void eachSpellingGivesTheSameInstant(String text) {
        assertThat(TimeCells.time(text, SHANGHAI)).isEqualTo("2030-06-18T12:00:00Z");
    }

    @ParameterizedTest
    @CsvSource({
        "2030-06-18 24:00, 2030-06-18T16:00:00Z",
        "2030-06-18 12:00 AM, 2030-06-17T16:00:00Z",
        "2030-06-18 12:00 PM, 2030-06-18T04:00:00Z",
        "05.06.2030 08:00, 2030-06-05T00:00:00Z",
        "6/6/2030 08:00, 2030-06-06T00:00:00Z"
    })
    void midnightNoonAndDatesWithOneReadingAreExact(String text, Instant time) {
        assertThat(TimeCells.time(text, SHANGHAI)).isEqualTo(time);
    }

    @ParameterizedTest
    @CsvSource({
        "06/07/2030 10:00, 2030-06-07 or 2030-07-06", "18/06/30 10:00, ambiguous", "2030-06-18, time of day",
                "20:00, time of day",
        "47652.83, time of day", "6月18日 20:00, needs a year", "2030-02-30 10:00, does not exist",
                "2030-06-18 25:00, does not exist",
        "2030-03-31 02:30, clocks go forward", "2030-10-27 02:30, comes twice"
    })
    void aDoubtfulTimeIsRefusedWithItsCause(String text, String cause) {
        assertThatThrownBy(() -> TimeCells.time(text, ZoneId.of("Europe/Berlin")))
                .isInstanceOf(BadCellException.class)
                .hasMessageContaining(cause);
    }
}
