package dev.seckill.gateway.address;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.common.id.Lane;
import dev.seckill.gateway.config.GatewayProperties;
import io.netty.handler.codec.http.DefaultHttpHeaders;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClientAddressResolverTest {
    private final ClientAddressResolver resolver = new ClientAddressResolver(
            new GatewayProperties(List.of(), List.of(), List.of("10.0.0.0/8"), Duration.ofSeconds(1), 2));

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            198.51.100.7 | 203.0.113.9                  | 198.51.100.7
            10.0.0.1     | 203.0.113.9                  | 203.0.113.9
            10.0.0.1     | 192.0.2.1, 203.0.113.9       | 203.0.113.9
            10.0.0.1     | 203.0.113.9:4711, 10.0.0.2   | 203.0.113.9
            10.0.0.1     | [2001:DB8:0::1]:4711         | 2001:db8::1
            10.0.0.1     | ::ffff:203.0.113.9           | 203.0.113.9
            10.0.0.1     | 203.0.113.9, junk, 10.0.0.2  | 10.0.0.2
            """)
    void onlyWhatTrustedProxiesWroteIsBelieved(String peer, String forwardedFor, String client) {
        assertThat(resolver.resolve(
                        Lane.REAL,
                        IpAddress.parse(peer),
                        new DefaultHttpHeaders().set("X-Forwarded-For", forwardedFor)))
                .hasToString(client);
    }

    @ParameterizedTest
    @CsvSource({"REAL, 198.51.100.7", "SHADOW, 198.18.0.1"})
    void onlyAPressureTestMayNameItsOwnAddress(Lane lane, String client) {
        assertThat(resolver.resolve(
                        lane,
                        IpAddress.parse("198.51.100.7"),
                        new DefaultHttpHeaders().set("X-Pressure-Test-Address", "198.18.0.1")))
                .hasToString(client);
    }
}
