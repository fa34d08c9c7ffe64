package dev.seckill.ordering.payment.provider.alipay;

import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.validation.annotation.Validated;

/**
 * Alipay's settings, in its public key mode.
 *
 * @param sellerId the shop's partner id; if it is set, a notice must name it
 * @param privateKey the application's key
 * @param publicKey Alipay's key, not the application's
 */
@Validated
@ConfigurationProperties("seckill.payments.alipay")
record AlipayProperties(
        @DefaultValue("https://openapi.alipay.com/gateway.do")
        String apiUrl,

        @DefaultValue("") String appId,
        @DefaultValue("") String sellerId,
        @DefaultValue("") String privateKey,
        @DefaultValue("") String publicKey,
        @DefaultValue("50") @Min(1) @Max(10_000) int callsPerSecond) {}
