package dev.seckill.ordering.retention;

import com.google.common.collect.Comparators;
import dev.seckill.ordering.shard.DatabaseId;
import dev.seckill.ordering.shard.OrderDatabases;
import dev.seckill.ordering.shard.PerDatabaseTask;
import dev.seckill.ordering.shard.Workload;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Finds the closed sales whose time is up, and has each cleared by one instance at a time. */
@Component
class RetentionTask implements PerDatabaseTask {

    private static final Duration REVISIT_MAX = Duration.ofDays(1);

    private final RetentionProperties properties;
    private final OrderDatabases databases;
    private final RetentionService retention;
    private final RetentionMapper retentionMapper;
    private final Clock clock;

    RetentionTask(
            RetentionProperties properties,
            OrderDatabases databases,
            RetentionService retention,
            RetentionMapper retentionMapper,
            Clock clock) {
        this.properties = properties;
        this.databases = databases;
        this.retention = retention;
        this.retentionMapper = retentionMapper;
        this.clock = clock;
    }

    @Override
    public Duration delay() {
        return Duration.ofSeconds(5);
    }

    @Override
    public void run(DatabaseId database) {
        run(database, RetentionService.Stage.REMOVE_ORDERS, properties.orders());
        run(database, RetentionService.Stage.ERASE_PERSONAL_DATA, properties.personalData());
    }

    private void run(DatabaseId database, RetentionService.Stage stage, @Nullable Duration kept) {
        if (kept == null) {
            return;
        }
        Instant now = clock.instant();
        List<String> due = databases.write(Workload.BACKGROUND, database, () -> {
            retentionMapper.dateEarlierCloses(now);
            return retentionMapper.due(stage.number, now.minus(kept), now);
        });
        Duration revisit = Comparators.min(kept, REVISIT_MAX);
        due.forEach(saleId -> retention.clear(database, saleId, stage, revisit));
    }
}
