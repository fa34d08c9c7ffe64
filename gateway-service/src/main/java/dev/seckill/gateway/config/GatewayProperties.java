package dev.seckill.gateway.config;

import jakarta.validation.constraints.Min;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import org.hibernate.validator.constraints.time.DurationMin;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.validation.annotation.Validated;

/**
 * The gateway's settings that belong to no single feature.
 *
 * @param seckillUrls every instance of the seckill service
 * @param orderUrls every instance of the order service
 * @param trustedProxies the addresses and CIDR ranges whose {@code X-Forwarded-For} header is believed
 * @param idleTimeout closes a connection that is idle, or that has stopped reading its reply
 * @param claimsInFlightMax forwarded claims that may be unanswered. The shadow lane is refused from half of it on.
 */
@Validated
@ConfigurationProperties("seckill")
public record GatewayProperties(
        @DefaultValue List<URI> seckillUrls,
        @DefaultValue List<URI> orderUrls,
        @DefaultValue List<String> trustedProxies,

        @DefaultValue("75s") @DurationMin(seconds = 1, message = "must be at least 1s")
        Duration idleTimeout,

        @DefaultValue("512") @Min(2) int claimsInFlightMax) {}
