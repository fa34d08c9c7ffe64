package dev.seckill.gateway.snapshot;

import dev.seckill.common.feed.FeedEntry;
import dev.seckill.common.id.Lane;
import dev.seckill.common.redis.LaneKeys;
import dev.seckill.common.scheduling.PerLaneTask;
import dev.seckill.gateway.redis.RedisExecutor;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.data.redis.core.script.RedisScript;
import org.springframework.stereotype.Component;

/** Keeps the {@link SnapshotCache} current by reading the changes that the seckill service publishes in Redis. */
@Component
class FeedPollTask implements PerLaneTask {
    private static final Logger log = LoggerFactory.getLogger(FeedPollTask.class);
    private static final String ENTRIES_PER_READ = "200";

    @SuppressWarnings("rawtypes")
    private static final RedisScript<List> FEED_READ = RedisExecutor.script("feed_read", List.class);

    private final RedisExecutor redis;
    private final SnapshotCache snapshots;
    private final Map<Lane, String> versions = new ConcurrentHashMap<>();

    FeedPollTask(RedisExecutor redis, SnapshotCache snapshots) {
        this.redis = redis;
        this.snapshots = snapshots;
    }

    @Override
    public Duration delay() {
        return Duration.ofMillis(250);
    }

    @Override
    public void run(Lane lane) {
        List<?> reply;
        do {
            String since = versions.getOrDefault(lane, "0");
            reply = redis.call(
                    template -> template.execute(FEED_READ, new LaneKeys(lane).feed(), since, ENTRIES_PER_READ));
            for (int i = 2; i < reply.size(); i += 2) {
                apply(lane, (String) reply.get(i), (String) reply.get(i + 1));
            }
            versions.put(lane, (String) reply.getFirst());
        } while (reply.get(1).equals("MORE"));
        snapshots.sales(lane).caughtUp(reply.get(1).equals("COMPLETE"));
    }

    private void apply(Lane lane, String name, String json) {
        try {
            FeedEntry.read(name, json).ifPresent(entry -> snapshots.apply(lane, entry));
        } catch (RuntimeException e) {
            // One damaged entry must not stop the updates of every other sale.
            log.error("Skipping the feed's entry {}", name, e);
        }
    }
}
