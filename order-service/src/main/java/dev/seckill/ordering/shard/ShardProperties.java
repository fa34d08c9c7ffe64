package dev.seckill.ordering.shard;

import dev.seckill.common.id.Shard;
import jakarta.validation.constraints.Size;
import java.util.List;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.validation.annotation.Validated;

/** @param orderDatabases the JDBC URL of the server of each order database. Add to the end, and never reorder or remove. */
@Validated
@ConfigurationProperties("seckill")
record ShardProperties(
        @DefaultValue @Size(min = 1, max = Shard.DATABASES_MAX, message = "must list from {min} to {max} JDBC URLs")
        List<String> orderDatabases) {}
