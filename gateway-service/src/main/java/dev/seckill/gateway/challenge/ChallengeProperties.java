package dev.seckill.gateway.challenge;

import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.validation.annotation.Validated;

/**
 * How hard a proof of work is. A solver tries half of the numbers on average.
 *
 * @param shadowMaxNumber is small, so that a load test can solve a puzzle for each of its buyers
 */
@Validated
@ConfigurationProperties("seckill.challenge")
public record ChallengeProperties(
        @DefaultValue("100000") @Min(1) @Max(100_000_000) int maxNumber,
        @DefaultValue("100") @Min(1) @Max(100_000_000) int shadowMaxNumber) {}
