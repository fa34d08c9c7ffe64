package dev.seckill.common.scheduling;

import dev.seckill.common.id.Lane;
import java.time.Duration;

/** A bean that Spring's scheduler runs separately for each lane, so that one lane's outage never delays the other. */
public interface PerLaneTask {
    /** The time from the end of one run to the start of the next. */
    Duration delay();

    void run(Lane lane);
}
