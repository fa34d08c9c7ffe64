package dev.seckill.gateway.http;

import jakarta.validation.constraints.Pattern;
import java.util.List;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.validation.annotation.Validated;

/**
 * The settings for calls from pages on other origins.
 *
 * @param origins the origins whose pages may call the API
 */
@Validated
@ConfigurationProperties("seckill.cors")
public record CorsProperties(
        @DefaultValue
        List<@Pattern(regexp = ORIGIN, message = "must be * or like https://shop.example.com") String> origins) {
    private static final String ORIGIN = "\\*|[a-z][a-z0-9+.-]*://[^/*\\s]+";
}
