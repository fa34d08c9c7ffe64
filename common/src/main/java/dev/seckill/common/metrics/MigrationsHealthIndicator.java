package dev.seckill.common.metrics;

import com.google.common.base.Throwables;
import java.io.IOException;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;

/**
 * Keeps a service out of rotation until it has tried to open each of its schemas, and while a migration fails, so that a
 * rolling upgrade stops there. A database that cannot be reached does not count, because the service can still serve from
 * the others.
 */
public final class MigrationsHealthIndicator implements HealthIndicator {
    private final Set<String> failed = ConcurrentHashMap.newKeySet();
    private final Set<Runnable> untried = ConcurrentHashMap.newKeySet();

    /** Keeps the service out of rotation until the returned task has run once, whether or not it succeeds. */
    public Runnable readyAfterFirstRun(Runnable opening) {
        untried.add(opening);
        return () -> {
            try {
                opening.run();
            } finally {
                untried.remove(opening);
            }
        };
    }

    /** Runs the migration and records how it ended. Its exception is passed on. */
    public void run(String schema, Runnable migration) {
        try {
            migration.run();
            failed.remove(schema);
        } catch (RuntimeException e) {
            if (Throwables.getCausalChain(e).stream().noneMatch(IOException.class::isInstance)) {
                failed.add(schema);
            }
            throw e;
        }
    }

    @Override
    public Health health() {
        return (untried.isEmpty() && failed.isEmpty() ? Health.up() : Health.down()).build();
    }
}
