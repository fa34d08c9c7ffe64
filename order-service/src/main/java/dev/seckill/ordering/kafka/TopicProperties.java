package dev.seckill.ordering.kafka;

import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import java.time.Duration;
import org.hibernate.validator.constraints.time.DurationMin;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.validation.annotation.Validated;

/**
 * The shape of each topic that does not exist yet.
 *
 * @param topicReplicas if it is not set, three, or the number of brokers if there are fewer
 */
@Validated
@ConfigurationProperties("seckill")
record TopicProperties(
        @DefaultValue("4") @Min(1) int topicPartitions,
        @Nullable @Min(1) @Max(Short.MAX_VALUE) Integer topicReplicas,
        @DefaultValue("7d") @DurationMin(hours = 1) Duration topicRetention) {}
