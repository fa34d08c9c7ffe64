package dev.seckill.gateway.web;

import jakarta.validation.constraints.Pattern;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.validation.annotation.Validated;

/**
 * The URLs to which the storefront sends a buyer. In them, {@code {returnTo}} stands for the page to come back to.
 *
 * @param paymentUrl the payment page, in which {@code {orderId}} stands for the order's id
 * @param demo replaces both pages with demo ones, which let anyone sign in as any user and pay without money
 */
@Validated
@ConfigurationProperties("seckill.storefront")
public record StorefrontProperties(
        @DefaultValue("") @Pattern(regexp = URL_OR_PATH, message = NOT_A_URL)
        String loginUrl,

        @DefaultValue("") @Pattern(regexp = URL_OR_PATH, message = NOT_A_URL)
        String paymentUrl,

        @DefaultValue("false") boolean demo) {
    private static final String URL_OR_PATH = "(https?://.+|/.*)?";
    private static final String NOT_A_URL = "must be an http or https URL, or a path";

    public StorefrontProperties {
        loginUrl = demo && loginUrl.isEmpty() ? "/demo/sign-in?returnTo={returnTo}" : loginUrl;
        paymentUrl = demo && paymentUrl.isEmpty() ? "/demo/pay?orderId={orderId}&returnTo={returnTo}" : paymentUrl;
    }
}
