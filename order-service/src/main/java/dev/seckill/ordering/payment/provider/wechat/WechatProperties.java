package dev.seckill.ordering.payment.provider.wechat;

import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import java.util.List;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.validation.annotation.Validated;

/**
 * WeChat Pay's settings.
 *
 * @param mobileAppId the id of the shop's mobile app, if it differs from {@code appId}
 * @param serialNumber of the merchant's certificate, to which {@code privateKey} belongs
 * @param publicKey WeChat Pay's key, which {@code publicKeyId} names
 * @param platformCertificates are accepted too while WeChat Pay moves a merchant from certificates to its public key
 */
@Validated
@ConfigurationProperties("seckill.payments.wechat")
record WechatProperties(
        @DefaultValue("https://api.mch.weixin.qq.com") String apiUrl,
        @DefaultValue("") String appId,
        @DefaultValue("") String mobileAppId,
        @DefaultValue("") String merchantId,
        @DefaultValue("") String serialNumber,
        @DefaultValue("") String privateKey,
        @DefaultValue("") String apiV3Key,
        @DefaultValue("") String publicKeyId,
        @DefaultValue("") String publicKey,
        @DefaultValue List<String> platformCertificates,
        @DefaultValue("50") @Min(1) @Max(10_000) int callsPerSecond) {}
