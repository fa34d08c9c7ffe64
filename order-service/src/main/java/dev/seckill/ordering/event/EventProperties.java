package dev.seckill.ordering.event;

import dev.seckill.common.id.Lane;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import java.net.URI;
import java.util.Optional;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.validation.annotation.Validated;

/**
 * The URLs to which the shop's events are posted. A lane whose URL is empty sends none.
 *
 * @param concurrency the number of events that are posted at once
 */
@Validated
@ConfigurationProperties("seckill.events")
public record EventProperties(
        @DefaultValue("") String url,
        @DefaultValue("") String shadowUrl,
        @DefaultValue("128") @Min(1) @Max(1000) int concurrency) {
    public Optional<URI> urlOf(Lane lane) {
        String text = lane == Lane.REAL ? url : shadowUrl;
        return text.isEmpty()
                ? Optional.empty()
                : Optional.of(
                        HttpUrls.parse(lane == Lane.REAL ? "seckill.events.url" : "seckill.events.shadow-url", text));
    }
}
