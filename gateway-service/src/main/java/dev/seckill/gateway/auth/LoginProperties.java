package dev.seckill.gateway.auth;

import jakarta.validation.Valid;
import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.validation.annotation.Validated;

/**
 * The two identity providers whose tokens the gateway accepts.
 *
 * @param jwksRefresh how often each provider's public keys are fetched
 */
@Validated
@ConfigurationProperties("seckill")
public record LoginProperties(
        @DefaultValue @Valid Login buyers,
        @DefaultValue @Valid Login operators,
        @DefaultValue("60s") Duration jwksRefresh) {}
