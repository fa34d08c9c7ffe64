package dev.seckill.selling.health;

import dev.seckill.common.id.Lane;
import dev.seckill.common.scheduling.PerLaneTask;
import dev.seckill.selling.catalogue.CatalogueDatabase;
import java.time.Duration;
import org.springframework.stereotype.Component;

/**
 * Writes to the catalogue each second, because only a failed write shows that its primary has been replaced. Between
 * operators' changes this service only reads, so it would otherwise go on reading the old server's sales and bans.
 */
@Component
class CatalogueHeartbeatTask implements PerLaneTask {
    /** This is shorter than the time in which the other servers choose a new primary. */
    private static final Duration REPLY_TIMEOUT = Duration.ofSeconds(3);

    private final CatalogueDatabase catalogue;
    private final HealthProbeMapper probe;

    CatalogueHeartbeatTask(CatalogueDatabase catalogue, HealthProbeMapper probe) {
        this.catalogue = catalogue;
        this.probe = probe;
    }

    @Override
    public Duration delay() {
        return Duration.ofSeconds(1);
    }

    @Override
    public void run(Lane lane) {
        catalogue.inTransaction(lane, REPLY_TIMEOUT, probe::write);
    }
}
