package dev.seckill.gateway.web;

import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.Pattern;
import jakarta.validation.constraints.Size;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.validation.annotation.Validated;

/**
 * The shop's name, logo and colour, and the URLs to which the storefront sends a buyer. In those, {@code {returnTo}} stands for the page to come back to.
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

        @DefaultValue("Seckill") @NotBlank @Size(max = 60) String name,

        @DefaultValue("")
        @Pattern(
                regexp = "(https://.+|data:image/.+|/(?!/).*)?",
                message = "must be an https URL, a data URL or a path")
        String logoUrl,

        @DefaultValue("")
        @Pattern(regexp = "(#\\p{XDigit}{6})?", message = "must be # and six hex digits, such as #c8102e")
        String color,

        @DefaultValue("false") boolean demo) {
    private static final String URL_OR_PATH = "(https?://.+|/.*)?";
    private static final String NOT_A_URL = "must be an http or https URL, or a path";

    public StorefrontProperties {
        loginUrl = demo && loginUrl.isEmpty() ? "/demo/sign-in?returnTo={returnTo}" : loginUrl;
        paymentUrl = demo && paymentUrl.isEmpty() ? "/demo/pay?orderId={orderId}&returnTo={returnTo}" : paymentUrl;
    }
}
