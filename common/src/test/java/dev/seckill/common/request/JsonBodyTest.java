package dev.seckill.common.request;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JsonBodyTest {
    @ParameterizedTest
    @CsvSource({"NaN, NaN", "-Infinity, Infinity", "+1, plus sign", "/* one */ 1, comment"})
    void brokenJsonGetsItsCauseWithoutAdviceOnTheParsersSettings(String value, String cause) {
        assertThatThrownBy(() -> JsonBody.parse(("{\"price\": " + value + "}").getBytes(UTF_8)))
                .hasMessageContainingAll("is not valid JSON", "line 1", cause)
                .hasMessageNotContaining("Feature");
    }
}
