package dev.seckill.selling.config;

import jakarta.validation.constraints.Min;
import java.net.URI;
import java.util.List;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.validation.annotation.Validated;

/**
 * The seckill service's settings.
 *
 * @param orderUrls every instance of the order service
 * @param backlogLimit the number of claims not yet written as orders, past which new claims get a 503
 * @param waitForReplicas the number of Redis replicas that must have a claim before it is answered
 */
@Validated
@ConfigurationProperties("seckill")
public record SeckillProperties(
        @DefaultValue List<URI> orderUrls,
        @DefaultValue("500000") @Min(1) long backlogLimit,
        @DefaultValue("0") @Min(0) int waitForReplicas) {}
