package dev.seckill.gateway.limit;

import jakarta.validation.Valid;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.NotBlank;
import java.util.List;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.validation.annotation.Validated;

/**
 * The rate limit on claims from one address.
 *
 * @param perSecond the claims allowed per second, which is also the burst size
 * @param ranges networks whose addresses each get a different limit, such as a carrier's NAT
 */
@Validated
@ConfigurationProperties("seckill.address-limit")
public record AddressLimitProperties(
        @DefaultValue("5") @Min(1) int perSecond,
        @DefaultValue List<@Valid Range> ranges) {
    public record Range(@NotBlank String cidr, @Min(1) int perSecond) {}
}
