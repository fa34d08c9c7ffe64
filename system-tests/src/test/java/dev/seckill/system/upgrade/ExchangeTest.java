package dev.seckill.system.upgrade;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.json.JsonMapper;

class ExchangeTest {
    private static final Exchange RELEASED = reply(200, "{'items': [{'amount': 1}], 'next': null}");

    @Test
    void newFieldsAreNoChange() {
        assertThat(RELEASED.changesIn(reply(200, "{'items': [{'amount': 1, 'tax': 0}], 'next': null, 'total': 1}")))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            201 | {'items': [{'amount': 1}], 'next': null}     | the status was 200
            200 | {'items': [{'amount': 2}], 'next': null}     | /items/0/amount was 1 and is 2
            200 | {'items': [{'amount': '1'}], 'next': null}   | /items/0/amount was 1 and is "1"
            200 | {'items': [{'amount': 1}, {}], 'next': null} | /items was
            200 | {'items': [{'amount': 1}]}                   | /next was null and is missing
            """)
    void anythingElseIs(int status, String body, String change) {
        assertThat(RELEASED.changesIn(reply(status, body)))
                .singleElement()
                .asString()
                .startsWith(change);
    }

    private static Exchange reply(int status, String body) {
        return new Exchange(
                StoredRequest.get("/orders"), status, JsonMapper.shared().readTree(body.replace('\'', '"')));
    }
}
