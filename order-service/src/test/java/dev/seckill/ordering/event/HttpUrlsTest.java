package dev.seckill.ordering.event;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HttpUrlsTest {
    @ParameterizedTest
    @ValueSource(strings = {"http://shop_api:8080/events", "shop/events", "ftp://shop/", "http://shop/a b", "https://"})
    void aUrlThatCouldNeverBeCalledIsRefused(String url) {
        assertThatThrownBy(() -> HttpUrls.parse("seckill.events.url", url))
                .hasMessageStartingWith("seckill.events.url must be");
    }

    @Test
    void anUnderscoreIsFineInThePath() {
        assertThat(HttpUrls.parse("seckill.events.url", "https://shop-api/a_b?c=d"))
                .hasHost("shop-api");
    }
}
