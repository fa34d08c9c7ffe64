package dev.seckill.gateway.blacklist;

import com.github.benmanes.caffeine.cache.AsyncCache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.hash.BloomFilter;
import dev.seckill.common.feed.BlacklistSnapshot;
import dev.seckill.common.feed.Filters;
import dev.seckill.common.id.Lane;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.problem.ProblemException;
import dev.seckill.common.redis.Ban;
import dev.seckill.common.redis.LaneKeys;
import dev.seckill.gateway.address.Address;
import dev.seckill.gateway.address.Ranges;
import dev.seckill.gateway.redis.Redis;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** One lane's blacklist: a Bloom filter that clears nearly everyone, and an exact read for those it does not. */
public final class Blacklist {
    private static final int ANSWERS_MAX = 100_000;
    private static final CompletableFuture<Boolean> CLEAR = CompletableFuture.completedFuture(false);
    private static final CompletableFuture<Boolean> BANNED = CompletableFuture.completedFuture(true);

    private final Lane lane;
    private final Redis redis;
    private volatile @Nullable Copy copy;

    /** @param ends when each suspect's ban lapses, or 0; good for this revision only */
    private record Copy(
            long revision, BloomFilter<CharSequence> suspects, Ranges<Long> ranges, AsyncCache<String, Long> ends) {}

    public Blacklist(Lane lane, Redis redis) {
        this.lane = lane;
        this.redis = redis;
    }

    public void take(BlacklistSnapshot snapshot) {
        Copy before = copy;
        if (before == null || before.revision() < snapshot.revision()) {
            copy = new Copy(
                    snapshot.revision(),
                    Filters.decode(snapshot.filter()),
                    new Ranges<>("The blacklist", snapshot.ranges()),
                    Caffeine.newBuilder().maximumSize(ANSWERS_MAX).buildAsync());
        }
    }

    /** Already answered, unless this is a suspect's first claim. It fails when nobody can tell. */
    public CompletableFuture<Boolean> bans(String buyerId, Address address, long nowMillis) {
        Copy list = copy;
        if (list == null) {
            return CompletableFuture.failedFuture(stillLoading());
        }
        if (list.ranges().find(address, end -> end > nowMillis) != null) {
            return BANNED;
        }
        CompletableFuture<Boolean> buyer = bans(list, new Ban(Ban.Type.BUYER, buyerId), nowMillis);
        CompletableFuture<Boolean> place = bans(list, new Ban(Ban.Type.IP, address.toString()), nowMillis);
        return buyer.thenCombine(place, Boolean::logicalOr);
    }

    private CompletableFuture<Boolean> bans(Copy list, Ban ban, long nowMillis) {
        String key = ban.key();
        if (!list.suspects().mightContain(key)) {
            return CLEAR;
        }
        return list.ends()
                .get(key, (suspect, executor) -> readEnd(suspect, list.revision()))
                .thenApply(end -> end > nowMillis);
    }

    private CompletableFuture<Long> readEnd(String key, long revision) {
        return redis.callAside(template -> {
            List<String> found = template.<String, String>opsForHash()
                    .multiGet(new LaneKeys(lane).blacklist(), List.of(LaneKeys.BLACKLIST_REVISION, key));
            if (found.get(0) == null || Long.parseLong(found.get(0)) < revision) {
                throw stillLoading();
            }
            return found.get(1) == null ? 0 : Long.parseLong(found.get(1));
        });
    }

    private static ProblemException stillLoading() {
        return Problem.unavailable("The blacklist is being loaded.").raise();
    }
}
