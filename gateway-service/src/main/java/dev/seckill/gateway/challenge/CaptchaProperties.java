package dev.seckill.gateway.challenge;

import static com.google.common.base.Preconditions.checkArgument;

import jakarta.validation.constraints.Pattern;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.validation.annotation.Validated;

/**
 * The shop's account with a captcha's provider.
 *
 * @param provider null if the shop has none
 * @param hostnames the hosts of the pages on which a solution may have been made, or empty for any
 */
@Validated
@ConfigurationProperties("seckill.captcha")
public record CaptchaProperties(
        @Nullable CaptchaProvider provider,
        @DefaultValue("") String siteKey,
        @DefaultValue("") String secret,
        @DefaultValue List<String> hostnames,

        @DefaultValue("") @Pattern(regexp = URL, message = NOT_A_URL)
        String verifyUrl,

        @DefaultValue("") @Pattern(regexp = URL, message = NOT_A_URL)
        String scriptUrl) {

    private static final String URL = "(https?://[\\w.:-]+/[\\w./-]*)?";
    private static final String NOT_A_URL = "must be an http or https URL with a path and no query";

    public CaptchaProperties {
        checkArgument(
                siteKey.isEmpty() == (provider == null) && secret.isEmpty() == (provider == null),
                "seckill.captcha.provider, .site-key and .secret must be set together");
        if (provider != null) {
            verifyUrl = verifyUrl.isEmpty() ? provider.verifyUrl : verifyUrl;
            scriptUrl = scriptUrl.isEmpty() ? provider.scriptUrl : scriptUrl;
        }
    }

    /** Returns what a page's Content Security Policy must allow for the widget. */
    public String sources() {
        return provider == null ? "" : scriptUrl + " " + provider.sources;
    }

    @Override
    public String toString() {
        return "captcha " + provider;
    }
}
