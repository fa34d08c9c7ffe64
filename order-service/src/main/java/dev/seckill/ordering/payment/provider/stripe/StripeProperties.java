package dev.seckill.ordering.payment.provider.stripe;

import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.validation.annotation.Validated;

@Validated
@ConfigurationProperties("seckill.payments.stripe")
record StripeProperties(
        @DefaultValue("https://api.stripe.com") String apiUrl,
        @DefaultValue("") String secretKey,
        @DefaultValue("") String webhookSecret,
        @DefaultValue("20") @Min(1) @Max(10_000) int callsPerSecond) {}
