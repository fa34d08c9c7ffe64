package dev.seckill.gateway.limit;

import jakarta.validation.constraints.Min;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.validation.annotation.Validated;

/**
 * @param perSecond the limit on a buyer's requests other than claims and new entries. The burst size is twice this, and
 *     0 turns the limit off.
 */
@Validated
@ConfigurationProperties("seckill.buyer-limit")
record BuyerLimitProperties(@DefaultValue("20") @Min(0) int perSecond) {}
