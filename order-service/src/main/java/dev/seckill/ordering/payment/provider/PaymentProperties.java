package dev.seckill.ordering.payment.provider;

import static com.google.common.base.Preconditions.checkArgument;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The settings that all providers share.
 *
 * @param publicUrl where providers and buyers reach the gateway
 * @param returnOrigins the other sites to which a buyer may be sent after paying
 * @param queueWait the longest that an order is kept while its payment cannot be started
 * @param closeWait the longest that an overdue order is kept while its payment cannot be queried and closed
 */
@ConfigurationProperties("seckill.payments")
public record PaymentProperties(
        @DefaultValue("") String publicUrl,
        @DefaultValue List<String> returnOrigins,
        @DefaultValue("5s") Duration timeout,
        @DefaultValue("10m") Duration queueWait,
        @DefaultValue("2m") Duration closeWait) {

    public PaymentProperties {
        checkArgument(
                publicUrl.matches("(https?://[^/?#]+[^?#]*)?"),
                "seckill.payments.public-url must be an http or https URL with no query");
        publicUrl = publicUrl.replaceFirst("/$", "");
        returnOrigins.forEach(origin -> checkArgument(
                origin.matches("https?://[^/?#]+"),
                "seckill.payments.return-origins has %s, which is not an origin such as https://shop.example.com",
                origin));
        checkArgument(
                timeout.isPositive() && timeout.toSeconds() < 10,
                "seckill.payments.timeout must be under 10s, because the gateway waits no longer");
        checkArgument(
                !queueWait.isNegative() && queueWait.toMinutes() <= 30,
                "seckill.payments.queue-wait must be at most 30m");
    }

    public String notifyUrl(String provider) {
        checkArgument(
                !publicUrl.isEmpty(),
                "seckill.payments.public-url must be set, so that %s can send its notices",
                provider);
        return publicUrl + "/api/v1/payments/" + provider + "/notify";
    }

    public Optional<String> storefrontOrdersUrl() {
        return publicUrl.isEmpty() ? Optional.empty() : Optional.of(publicUrl + "/#/orders");
    }

    /** The URL must go on with a slash, a question mark or a hash after the origin, so that it cannot name a longer host or a user. */
    public boolean allowsReturnTo(String url) {
        return Stream.concat(returnOrigins.stream(), Stream.of(publicUrl.replaceFirst("(?<!/)/(?!/).*", "")))
                .filter(origin -> !origin.isEmpty())
                .anyMatch(origin -> url.matches(Pattern.quote(origin) + "([/?#][!-~]*)?"));
    }
}
