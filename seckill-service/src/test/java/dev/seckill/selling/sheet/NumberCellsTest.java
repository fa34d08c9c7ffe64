package dev.seckill.selling.sheet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NumberCellsTest {

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            199          | CNY | 19900
            199.9        | CNY | 19990
            19.99        | CNY | 1999
            199,90       | EUR | 19990
            199.0000     | CNY | 19900
            1,999.00     | CNY | 199900
            1.999,00 €   | EUR | 199900
            1 999,50     | EUR | 199950
            1'999.50     | CHF | 199950
            1,234,567    | CNY | 123456700
            ¥199         | CNY | 19900
            199元        | CNY | 19900
            RMB 199      | CNY | 19900
            US$5.50      | USD | 550
            199.00 cny   | CNY | 19900
            0            | CNY | 0
            1,999        | JPY | 1999
            1.999        | KWD | 1999
            """)
    void aPriceIsReadInMinorUnits(String text, String currency, long minorUnits) {
        assertThat(NumberCells.price(text, currency)).isEqualTo(minorUnits);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1,999                | CNY | ambiguous
            1.999                | CNY | ambiguous
            1.999                | JPY | ambiguous
            1,999                | KWD | ambiguous
            0.999                | CNY | more digits
            199.5                | JPY | more digits
            $199                 | CNY | currency
            199 USD              | CNY | currency
            -5                   | CNY | not a price
            free                 | CNY | not a price
            1,99,9               | CNY | not a number
            1.999.00             | CNY | not a number
            99999999999999999    | CNY | highest
            """)
    void aDoubtfulPriceIsRefusedWithItsCause(String text, String currency, String cause) {
        assertThatThrownBy(() -> NumberCells.price(text, currency))
                .isInstanceOf(BadCellException.class)
                .hasMessageContaining(cause);
    }

    @ParameterizedTest
    @ValueSource(strings = {"1000", "1,000", "1 000", "1000.0", "1000件"})
    void aCountMayHaveASeparatorOrAUnit(String text) {
        assertThat(NumberCells.count(text)).isEqualTo(1000);
    }

    @ParameterizedTest
    @ValueSource(strings = {"1.000", "2.5", "many"})
    void aCountThatMayNotBeWholeIsRefused(String text) {
        assertThatThrownBy(() -> NumberCells.count(text)).isInstanceOf(BadCellException.class);
    }
}
