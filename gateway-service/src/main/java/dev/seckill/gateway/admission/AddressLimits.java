package dev.seckill.gateway.admission;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.List;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * Claims a second from one address, which is also the burst.
 *
 * @param ranges whose addresses each get another limit, such as a carrier's NAT
 */
@ConfigurationProperties("seckill.address-limit")
record AddressLimits(
        @DefaultValue("5") int perSecond, @DefaultValue List<Range> ranges) {
    record Range(String cidr, int perSecond) {}

    AddressLimits {
        checkArgument(
                perSecond >= 1 && ranges.stream().allMatch(range -> range.perSecond() >= 1),
                "Each per-second under seckill.address-limit must be at least 1");
    }
}
