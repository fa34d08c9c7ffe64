package dev.seckill.common.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.Pattern;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.core.env.MapPropertySource;
import org.springframework.validation.annotation.Validated;

class SettingsFailureAnalyzerTest {
    @Validated
    @ConfigurationProperties("seckill.sample")
    record SampleProperties(
            @Min(1) int perSecond,

            @Pattern(regexp = "https://.*", message = "must be an https URL")
            String url) {}

    @EnableConfigurationProperties(SampleProperties.class)
    static class SampleConfiguration {}

    @Test
    void namesEachInvalidSettingAndShowsNoValue() {
        Map<String, Object> settings =
                Map.of("seckill.sample.per-second", "0", "seckill.sample.url", "ftp://user:hunter2@shop.example");
        try (var context = new AnnotationConfigApplicationContext()) {
            context.getEnvironment().getPropertySources().addFirst(new MapPropertySource("test", settings));
            context.register(SampleConfiguration.class);

            Throwable failure = catchThrowable(context::refresh);

            assertThat(new SettingsFailureAnalyzer().analyze(failure).getDescription())
                    .isEqualTo(
                            "seckill.sample.per-second must be at least 1. seckill.sample.url must be an https URL.");
        }
    }

    @Test
    void leavesOtherFailuresToSpringBoot() {
        assertThat(new SettingsFailureAnalyzer().analyze(new IllegalArgumentException("A bean is missing")))
                .isNull();
    }
}
