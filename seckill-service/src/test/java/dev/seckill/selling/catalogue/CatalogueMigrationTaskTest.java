package dev.seckill.selling.catalogue;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.seckill.common.id.Lane;
import dev.seckill.common.metrics.MigrationsHealthIndicator;
import dev.seckill.common.problem.StoreUnavailableException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import org.junit.jupiter.api.Test;
import org.springframework.boot.health.contributor.Status;

class CatalogueMigrationTaskTest {
    private final MigrationsHealthIndicator migrations = new MigrationsHealthIndicator();

    @Test
    void aServerThatNeverAnswersDelaysReadinessByOneAttemptInEachLane() throws IOException {
        try (var hung = new ServerSocket(0, 2, InetAddress.getLoopbackAddress())) {
            var task = new CatalogueMigrationTask(
                    new CatalogueProperties("jdbc:mysql://127.0.0.1:" + hung.getLocalPort() + "/", "root", ""),
                    migrations);

            for (Lane lane : Lane.values()) {
                assertThat(migrations.health().getStatus()).isEqualTo(Status.DOWN);
                assertThatThrownBy(() -> task.run(lane)).isInstanceOf(StoreUnavailableException.class);
                assertThat(task.isDone(lane)).isFalse();
            }

            assertThat(migrations.health().getStatus()).isEqualTo(Status.UP);
        }
    }
}
