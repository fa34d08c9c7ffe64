package dev.seckill.gateway.fastpath;

import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * @param enabled if false, every request goes through Spring Cloud Gateway, which gives the same answers at a higher
 *     cost
 */
@ConfigurationProperties("seckill.fast-path")
record FastPathProperties(@DefaultValue("true") boolean enabled) {}
