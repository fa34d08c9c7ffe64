package dev.seckill.ordering.health;

import dev.seckill.common.id.Lane;
import dev.seckill.common.ledger.PartHealth;
import dev.seckill.ordering.shard.FullDiskTracker;
import dev.seckill.ordering.shard.OrderDatabases;
import dev.seckill.ordering.shard.Workload;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.springframework.stereotype.Service;

/** Tries a write in each order database, because a server that answers may still refuse every payment. */
@Service
public class DatabaseHealthService {
    private final OrderDatabases databases;
    private final HealthProbeMapper probe;
    private final FullDiskTracker fullDisks;

    DatabaseHealthService(OrderDatabases databases, HealthProbeMapper probe, FullDiskTracker fullDisks) {
        this.fullDisks = fullDisks;
        this.databases = databases;
        this.probe = probe;
    }

    /** The databases are checked in parallel, so that the answer takes one timeout however many of them are down. */
    public List<PartHealth> check(Lane lane) {
        List<CompletableFuture<PartHealth>> checks = databases.databases(lane).stream()
                .map(id -> PartHealth.check(() -> databases.write(Workload.BACKGROUND, id, probe::write))
                        .thenApply(health ->
                                fullDisks.causeIfFull(id).map(PartHealth::down).orElse(health)))
                .toList();
        return checks.stream().map(CompletableFuture::join).toList();
    }
}
