package dev.seckill.common.metrics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.UncheckedIOException;
import java.net.ConnectException;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.springframework.boot.health.contributor.Status;

class MigrationsHealthIndicatorTest {
    private final MigrationsHealthIndicator migrations = new MigrationsHealthIndicator();

    @Test
    void aFailedMigrationKeepsTheServiceDownUntilThatSchemaIsMigrated() {
        fail("orders_0", new SQLException("Duplicate column name 'title'"));
        migrations.run("orders_1", () -> {});
        assertThat(migrations.health().getStatus()).isEqualTo(Status.DOWN);

        migrations.run("orders_0", () -> {});
        assertThat(migrations.health().getStatus()).isEqualTo(Status.UP);
    }

    @Test
    void aDatabaseThatCannotBeReachedLeavesTheServiceUp() {
        fail("orders_0", new SQLException("Communications link failure", new ConnectException()));

        assertThat(migrations.health().getStatus()).isEqualTo(Status.UP);
    }

    @Test
    void theServiceIsDownUntilEverySchemaHasBeenTriedOnce() {
        Runnable first = migrations.readyAfterFirstRun(() -> migrations.run("orders_0", () -> {}));
        Runnable second = migrations.readyAfterFirstRun(() -> {
            throw new UncheckedIOException(new ConnectException());
        });

        first.run();
        assertThat(migrations.health().getStatus()).isEqualTo(Status.DOWN);

        assertThatThrownBy(second::run).isInstanceOf(UncheckedIOException.class);
        assertThat(migrations.health().getStatus()).isEqualTo(Status.UP);
    }

    private void fail(String schema, SQLException cause) {
        RuntimeException failure = new IllegalStateException(cause);
        assertThatThrownBy(() -> migrations.run(schema, () -> {
                    throw failure;
                }))
                .isSameAs(failure);
    }
}
