package dev.seckill.selling.catalogue;

import dev.seckill.common.id.Lane;
import dev.seckill.common.metrics.MigrationsHealthIndicator;
import dev.seckill.common.scheduling.PerLaneTask;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.flywaydb.core.Flyway;
import org.springframework.stereotype.Component;

/** Migrates each lane's schema when MySQL first answers, so that the service can start while MySQL is down. */
@Component
class CatalogueMigrationTask implements PerLaneTask {
    private final CatalogueProperties server;
    private final MigrationsHealthIndicator health;
    private final Set<Lane> migrated = ConcurrentHashMap.newKeySet();

    CatalogueMigrationTask(CatalogueProperties server, MigrationsHealthIndicator health) {
        this.health = health;
        this.server = server;
    }

    static String schema(Lane lane) {
        return "seckill_catalogue_" + lane.label();
    }

    boolean isDone(Lane lane) {
        return migrated.contains(lane);
    }

    @Override
    public Duration delay() {
        return Duration.ofMillis(250);
    }

    @Override
    public void run(Lane lane) {
        if (!isDone(lane)) {
            health.run(
                    schema(lane),
                    Flyway.configure()
                            .locations("classpath:db/catalogue")
                            .schemas(schema(lane))
                            .dataSource(server.url(), server.username(), server.password())
                            .jdbcProperties(Map.of("connectTimeout", "2000"))
                            .load()::migrate);
            migrated.add(lane);
        }
    }
}
