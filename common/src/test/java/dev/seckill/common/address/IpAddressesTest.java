package dev.seckill.common.address;

import static org.assertj.core.api.Assertions.assertThat;

import inet.ipaddr.IPAddress;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class IpAddressesTest {
    @ParameterizedTest
    @CsvSource({
        "198.51.100.7, 198.51.100.7",
        "198.51.100.7/32, 198.51.100.7",
        "198.51.100.7/24, 198.51.100.0/24",
        "::ffff:198.51.100.7, 198.51.100.7",
        "::ffff:198.51.100.0/120, 198.51.100.0/24",
        "2001:0DB8:0:0:0:0:0:1, 2001:db8::1",
        "2001:db8::1/64, 2001:db8::/64"
    })
    void everySpellingOfAnAddressBecomesOne(String spelling, String canonical) {
        assertThat(IpAddresses.parseRange(spelling).map(IPAddress::toCanonicalString))
                .contains(canonical);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "*",
                "/24",
                "shop.example",
                "198.51.100",
                "198.051.100.7",
                "198.51.100.256",
                "198.51.100.*",
                "198.51.100.1-9",
                "198.51.100.0/33",
                "198.51.100.0/255.255.255.0",
                "3325256711",
                "2001:db8::1%eth0"
            })
    void whatOnlyResemblesAnAddressIsRefused(String text) {
        assertThat(IpAddresses.parseRange(text)).isEmpty();
    }
}
