package dev.seckill.common.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.net.InetAddresses;
import java.net.InetAddress;
import java.net.URI;
import java.net.UnknownHostException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ServiceUrlsTest {
    private static final String SETTING = "seckill.order-urls";

    @Test
    void aNameFollowsItsAddressesAndKeepsTheLastWhileDnsIsDown() {
        List<String> records = new ArrayList<>();
        var urls = new ServiceUrls(
                SETTING, List.of(URI.create("https://fixed:1"), URI.create("dns+http://order:2")), name -> {
                    if (records.isEmpty()) {
                        throw new UnknownHostException(name);
                    }
                    return records.stream().map(InetAddresses::forString).toArray(InetAddress[]::new);
                });
        assertThat(urls.lookUp()).hasToString("[https://fixed:1]");

        records.addAll(List.of("::1", "127.0.0.3", "127.0.0.2"));
        assertThat(urls.lookUp())
                .hasToString("[https://fixed:1, http://127.0.0.2:2, http://127.0.0.3:2, http://[::1]:2]");

        records.retainAll(List.of("127.0.0.3"));
        assertThat(urls.lookUp()).hasToString("[https://fixed:1, http://127.0.0.3:2]");

        records.clear();
        assertThat(urls.lookUp()).hasToString("[https://fixed:1, http://127.0.0.3:2]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"order", "order:8082", "dns+http://order", "dns+https://order:8082"})
    void aUrlThatNamesNoServerIsRefused(String url) {
        assertThatThrownBy(() -> new ServiceUrls(SETTING, List.of(URI.create(url)), name -> new InetAddress[0]))
                .hasMessageStartingWith(SETTING + " has " + url);
    }
}
