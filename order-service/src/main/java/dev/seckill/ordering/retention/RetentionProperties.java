package dev.seckill.ordering.retention;

import java.time.Duration;
import java.time.temporal.ChronoUnit;
import org.hibernate.validator.constraints.time.DurationMin;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.convert.DurationUnit;
import org.springframework.validation.annotation.Validated;

/** How long after a sale's close its data is kept. Null keeps it for ever. A number with no unit is days. */
@Validated
@ConfigurationProperties("seckill.retention")
public record RetentionProperties(
        @DurationUnit(ChronoUnit.DAYS) @DurationMin(seconds = 0, message = "must not be negative") @Nullable
        Duration personalData,

        @DurationUnit(ChronoUnit.DAYS) @DurationMin(seconds = 0, message = "must not be negative") @Nullable
        Duration orders) {}
