package dev.seckill.selling.catalogue;

import static java.util.Objects.requireNonNull;

import dev.seckill.common.id.Lane;
import dev.seckill.common.metrics.MigrationsHealthIndicator;
import dev.seckill.common.problem.StoreUnavailableException;
import dev.seckill.common.scheduling.PerLaneTask;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Map;
import java.util.Properties;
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
    private final Map<Lane, Runnable> attempts;

    CatalogueMigrationTask(CatalogueProperties server, MigrationsHealthIndicator health) {
        this.health = health;
        this.server = server;
        this.attempts = Lane.each(lane -> health.readyAfterFirstRun(() -> migrate(lane)));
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
            requireNonNull(attempts.get(lane)).run();
        }
    }

    private void migrate(Lane lane) {
        health.run(schema(lane), () -> {
            requireAnAnswer();
            Flyway.configure()
                    .locations("classpath:db/catalogue")
                    .schemas(schema(lane))
                    .dataSource(server.url(), server.username(), server.password())
                    .jdbcProperties(Map.of("connectTimeout", "2000"))
                    .load()
                    .migrate();
        });
        migrated.add(lane);
    }

    /** A migration may take any time, so its connection has no read timeout and would wait for ever on a hung server. */
    private void requireAnAnswer() {
        var properties = new Properties();
        properties.putAll(Map.of(
                "user",
                server.username(),
                "password",
                server.password(),
                "connectTimeout",
                "2000",
                "socketTimeout",
                "2000"));
        try {
            DriverManager.getConnection(server.url(), properties).close();
        } catch (SQLException e) {
            throw new StoreUnavailableException("The catalogue", e);
        }
    }
}
