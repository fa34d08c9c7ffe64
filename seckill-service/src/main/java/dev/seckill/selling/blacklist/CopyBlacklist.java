package dev.seckill.selling.blacklist;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Strings;
import dev.seckill.common.feed.BlacklistSnapshot;
import dev.seckill.common.id.Lane;
import dev.seckill.common.loop.Loop;
import dev.seckill.common.loop.Loops;
import dev.seckill.common.redis.LaneKeys;
import dev.seckill.selling.catalogue.Catalogue;
import dev.seckill.selling.feed.Feed;
import dev.seckill.selling.redis.Redis;
import dev.seckill.selling.redis.Script;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.stereotype.Component;

/** Keeps Redis's two copies of the blacklist at the catalogue's revision: the exact one first, then the gateways'. */
@Component
class CopyBlacklist {
    private static final int CHANGES_PER_READ = 2000;

    private final Catalogue catalogue;
    private final BlacklistRows rows;
    private final Redis redis;
    private final Feed feed;
    private final Map<Lane, Loop> loops;
    private final Map<Lane, BlacklistDigest> digests = new ConcurrentHashMap<>();

    CopyBlacklist(Catalogue catalogue, BlacklistRows rows, Redis redis, Feed feed, Loops loops) {
        this.catalogue = catalogue;
        this.rows = rows;
        this.redis = redis;
        this.feed = feed;
        this.loops =
                Lane.each(lane -> loops.every(Duration.ofSeconds(1), "blacklist-" + lane.label(), () -> copy(lane)));
    }

    void hurry(Lane lane) {
        requireNonNull(loops.get(lane)).wake();
    }

    private void copy(Lane lane) {
        BlacklistDigest digest = digests.get(lane);
        // After an import, a filter that was sized for the old list would suspect everybody.
        while (digest == null || !catchUp(lane, digest)) {
            digest = new BlacklistDigest(catalogue.in(lane, rows::count));
            digests.put(lane, digest);
        }
        copyExactly(lane, digest.revision());
        if (feed.ranks(lane, List.of(BlacklistSnapshot.NAME)).getFirst() < digest.revision()) {
            feed.publish(lane, digest.snapshot(), digest.revision());
        }
    }

    /** False as soon as the digest has outgrown its filter. */
    private boolean catchUp(Lane lane, BlacklistDigest digest) {
        for (List<BlacklistEntry> changes = changes(lane, digest.revision());
                !changes.isEmpty() && !digest.isOverfull();
                changes = changes(lane, digest.revision())) {
            changes.forEach(digest::take);
        }
        return !digest.isOverfull();
    }

    private void copyExactly(Lane lane, long wanted) {
        String key = new LaneKeys(lane).blacklist();
        while (true) {
            String stored = redis.call(commands -> commands.hget(key, LaneKeys.BLACKLIST_REVISION));
            long revision = stored == null ? 0 : Long.parseLong(stored);
            List<BlacklistEntry> changes = revision < wanted ? changes(lane, revision) : List.of();
            if (changes.isEmpty()) {
                return;
            }
            List<Object> arguments = new ArrayList<>(
                    List.of(Strings.nullToEmpty(stored), changes.getLast().revision()));
            changes.forEach(
                    entry -> Collections.addAll(arguments, entry.ban().key(), entry.lifted() ? "" : entry.endMillis()));
            redis.await(redis.send(Script.BLACKLIST_APPLY, List.of(key), arguments));
        }
    }

    private List<BlacklistEntry> changes(Lane lane, long after) {
        return catalogue.in(lane, () -> rows.changedAfter(after, CHANGES_PER_READ));
    }
}
