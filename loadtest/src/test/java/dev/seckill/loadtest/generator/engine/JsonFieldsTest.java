package dev.seckill.loadtest.generator.engine;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JsonFieldsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"a":"order.paid","b":1}      | order.paid
            {"b":"x","a":19900}           | 19900
            {"b":"\\"a\\":1,","a":2}      | 2
            {"ba":1}                      | ''
            {"a":null}                    | ''
            {"a":1.5}                     | ''
            {"a":"two words"}             | ''
            {"a":"cut sho                 | ''
            {"a":                         | ''
            """)
    void onlyAWholeIdCodeOrNumberIsFound(String json, String value) {
        assertThat(JsonFields.find(json, "a")).isEqualTo(value);
    }
}
