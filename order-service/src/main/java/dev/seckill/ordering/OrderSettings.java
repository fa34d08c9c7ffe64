package dev.seckill.ordering;

import static com.google.common.base.Preconditions.checkArgument;

import dev.seckill.common.id.Shard;
import java.util.List;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The order service's settings.
 *
 * @param orderDatabases a JDBC URL of the server of each order database. Add to the end; never reorder or remove.
 * @param topicPartitions of each topic that does not exist yet
 */
@ConfigurationProperties("seckill")
record OrderSettings(
        @DefaultValue List<String> orderDatabases,
        @DefaultValue("4") int topicPartitions) {
    OrderSettings {
        checkArgument(
                !orderDatabases.isEmpty() && orderDatabases.size() <= Shard.DATABASES_MAX,
                "seckill.order-databases must list from 1 to %s JDBC URLs",
                Shard.DATABASES_MAX);
        checkArgument(topicPartitions >= 1, "seckill.topic-partitions must be at least 1");
    }
}
