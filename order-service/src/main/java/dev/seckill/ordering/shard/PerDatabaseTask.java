package dev.seckill.ordering.shard;

import java.time.Duration;

/** A bean that Spring's scheduler runs separately for each order database, so that one's outage never delays another. */
public interface PerDatabaseTask {
    /** The time from the end of one run to the start of the next. */
    Duration delay();

    void run(DatabaseId database);
}
