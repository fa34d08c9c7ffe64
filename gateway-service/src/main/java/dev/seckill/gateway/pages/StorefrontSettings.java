package dev.seckill.gateway.pages;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.stream.Stream;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * Where the storefront sends a buyer. {@code {returnTo}} stands for the page to come back to.
 *
 * @param paymentUrl in which {@code {orderId}} stands for the order
 * @param demo stands in for both, and so lets anyone sign in as anyone and pay for nothing
 */
@ConfigurationProperties("seckill.storefront")
public record StorefrontSettings(
        @DefaultValue("") String loginUrl,
        @DefaultValue("") String paymentUrl,
        @DefaultValue("false") boolean demo) {
    public StorefrontSettings {
        loginUrl = demo && loginUrl.isEmpty() ? "/demo/sign-in?returnTo={returnTo}" : loginUrl;
        paymentUrl = demo && paymentUrl.isEmpty() ? "/demo/pay?orderId={orderId}&returnTo={returnTo}" : paymentUrl;
        checkArgument(
                Stream.of(loginUrl, paymentUrl).allMatch(url -> url.matches("(https?://.+|/.*)?")),
                "seckill.storefront.login-url and .payment-url must be http or https URLs, or paths");
    }
}
