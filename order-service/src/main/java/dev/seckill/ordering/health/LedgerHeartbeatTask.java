package dev.seckill.ordering.health;

import dev.seckill.ordering.shard.DatabaseId;
import dev.seckill.ordering.shard.OrderDatabases;
import dev.seckill.ordering.shard.PerDatabaseTask;
import dev.seckill.ordering.shard.Workload;
import java.time.Duration;
import org.springframework.stereotype.Component;

/**
 * Keeps an instance that only reads from staying on a primary that has been replaced. Such a server still answers reads,
 * with old rows. It refuses this write or never confirms it, and either failure replaces every connection to it.
 */
@Component
class LedgerHeartbeatTask implements PerDatabaseTask {
    private final OrderDatabases databases;
    private final HealthProbeMapper probe;

    LedgerHeartbeatTask(OrderDatabases databases, HealthProbeMapper probe) {
        this.databases = databases;
        this.probe = probe;
    }

    @Override
    public Duration delay() {
        return Duration.ofSeconds(1);
    }

    @Override
    public void run(DatabaseId database) {
        databases.write(Workload.HEARTBEAT, database, probe::write);
    }
}
