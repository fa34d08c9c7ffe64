package dev.seckill.selling.blacklist;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Strings;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.seckill.common.feed.BlacklistSnapshot;
import dev.seckill.common.id.Lane;
import dev.seckill.common.redis.LaneKeys;
import dev.seckill.common.scheduling.BackgroundWorker;
import dev.seckill.common.scheduling.BackgroundWorkers;
import dev.seckill.selling.catalogue.CatalogueDatabase;
import dev.seckill.selling.redis.LuaScripts;
import dev.seckill.selling.redis.RedisExecutor;
import dev.seckill.selling.snapshot.SnapshotFeed;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/**
 * Keeps the two copies of the blacklist in Redis at the catalogue's revision. It updates the exact hash first, and then
 * the snapshot that the gateways load.
 */
@Component
class BlacklistPublisher {
    private static final int CHANGES_PER_READ = 2000;

    private final CatalogueDatabase catalogue;
    private final BlacklistMapper mapper;
    private final RedisExecutor redis;
    private final SnapshotFeed feed;
    private final Map<Lane, BackgroundWorker> workers;
    private final Clock clock;
    private final Map<Lane, BlacklistSnapshotBuilder> builders = new ConcurrentHashMap<>();

    /** Each latch opens at the end of a pass that has not begun yet, and that will therefore see every earlier commit. */
    private final Map<Lane, AtomicReference<CountDownLatch>> nextPasses =
            Lane.each(lane -> new AtomicReference<>(new CountDownLatch(1)));

    BlacklistPublisher(
            CatalogueDatabase catalogue,
            BlacklistMapper mapper,
            RedisExecutor redis,
            SnapshotFeed feed,
            BackgroundWorkers workers,
            Clock clock) {
        this.catalogue = catalogue;
        this.mapper = mapper;
        this.redis = redis;
        this.feed = feed;
        this.clock = clock;
        this.workers = workers.addForEachLane(Duration.ofSeconds(1), "blacklist", this::copyAndReport);
    }

    /**
     * Publishes what has been committed, and waits for that so that the operator's reply means that the change holds. It
     * returns early if a store is down or the time is up, and the worker then finishes later.
     */
    void publish(Lane lane, Duration waitMax) {
        CountDownLatch pass =
                requireNonNull(requireNonNull(nextPasses.get(lane)).get());
        requireNonNull(workers.get(lane)).wake();
        var unused = Uninterruptibles.awaitUninterruptibly(pass, waitMax);
    }

    long revisionInRedis(Lane lane) {
        return Long.parseLong(requireNonNullElse(storedRevision(lane), "0"));
    }

    private @Nullable String storedRevision(Lane lane) {
        return redis.call(template ->
                template.<String, String>opsForHash().get(new LaneKeys(lane).blacklist(), LaneKeys.BLACKLIST_REVISION));
    }

    private void copyAndReport(Lane lane) {
        CountDownLatch pass = requireNonNull(nextPasses.get(lane)).getAndSet(new CountDownLatch(1));
        try {
            copy(lane);
        } finally {
            pass.countDown();
        }
    }

    private void copy(Lane lane) {
        BlacklistSnapshotBuilder builder = builders.get(lane);
        // After an import, a Bloom filter that was sized for the old list would match nearly everyone, so it is
        // rebuilt.
        while (builder == null || !catchUp(lane, builder)) {
            builder = new BlacklistSnapshotBuilder(catalogue.in(lane, () -> mapper.selectCount(null)));
            builders.put(lane, builder);
        }
        copyExactly(lane, builder.revision());
        if (feed.ranks(lane, List.of(BlacklistSnapshot.NAME)).getFirst() < builder.revision()) {
            feed.publish(lane, builder.snapshot(), builder.revision());
        }
    }

    /**
     * Applies the new changes to the builder. Returns false as soon as they exceed the capacity of its Bloom filter.
     */
    private boolean catchUp(Lane lane, BlacklistSnapshotBuilder builder) {
        for (List<BlacklistEntry> changes = changes(lane, builder.revision());
                !changes.isEmpty() && !builder.isOverfull();
                changes = changes(lane, builder.revision())) {
            long now = clock.millis();
            changes.forEach(change -> builder.add(change, now));
        }
        return !builder.isOverfull();
    }

    private void copyExactly(Lane lane, long wanted) {
        String key = new LaneKeys(lane).blacklist();
        while (true) {
            String stored = storedRevision(lane);
            long revision = stored == null ? 0 : Long.parseLong(stored);
            List<BlacklistEntry> changes = revision < wanted ? changes(lane, revision) : List.of();
            if (changes.isEmpty()) {
                return;
            }
            List<Object> arguments = new ArrayList<>(
                    List.of(Strings.nullToEmpty(stored), changes.getLast().revision()));
            changes.forEach(
                    entry -> Collections.addAll(arguments, entry.ban().key(), entry.lifted() ? "" : entry.endMillis()));
            redis.await(redis.send(LuaScripts.BLACKLIST_APPLY, List.of(key), arguments));
        }
    }

    private List<BlacklistEntry> changes(Lane lane, long after) {
        return catalogue.in(lane, () -> mapper.changedAfter(after, CHANGES_PER_READ));
    }
}
