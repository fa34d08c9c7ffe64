package dev.seckill.gateway.snapshot;

import com.github.benmanes.caffeine.cache.AsyncCache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.hash.BloomFilter;
import dev.seckill.common.feed.BlacklistSnapshot;
import dev.seckill.common.feed.BloomFilters;
import dev.seckill.common.id.Lane;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.problem.ProblemException;
import dev.seckill.common.redis.Ban;
import dev.seckill.common.redis.LaneKeys;
import dev.seckill.gateway.address.CidrMap;
import dev.seckill.gateway.address.IpAddress;
import dev.seckill.gateway.redis.RedisExecutor;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Caches one lane's blacklist. A Bloom filter rules out nearly everyone, and a match is confirmed by a lookup in Redis.
 */
public final class BlacklistCache {
    private static final int ANSWERS_MAX = 100_000;
    private static final CompletableFuture<Boolean> CLEAR = CompletableFuture.completedFuture(false);
    private static final CompletableFuture<Boolean> BANNED = CompletableFuture.completedFuture(true);

    private final Lane lane;
    private final RedisExecutor redis;
    private volatile @Nullable Copy copy;

    /**
     * @param ends for each key that matched the Bloom filter, when its ban expires, or 0 if it is not banned. The
     *     values are valid only for this revision.
     */
    private record Copy(
            long revision, BloomFilter<CharSequence> suspects, CidrMap<Long> ranges, AsyncCache<String, Long> ends) {}

    BlacklistCache(Lane lane, RedisExecutor redis) {
        this.lane = lane;
        this.redis = redis;
    }

    void update(BlacklistSnapshot snapshot) {
        Copy before = copy;
        if (before == null || before.revision() < snapshot.revision()) {
            copy = new Copy(
                    snapshot.revision(),
                    BloomFilters.decode(snapshot.filter()),
                    new CidrMap<>("The blacklist", snapshot.ranges()),
                    Caffeine.newBuilder().maximumSize(ANSWERS_MAX).buildAsync());
        }
    }

    /**
     * Returns whether the buyer or the address is banned. The future is already complete unless a Bloom filter match
     * must be looked up for the first time. It fails if the blacklist cannot be read.
     */
    public CompletableFuture<Boolean> isBanned(String buyerId, IpAddress address, long nowMillis) {
        Copy list = copy;
        if (list == null) {
            return CompletableFuture.failedFuture(stillLoading());
        }
        if (list.ranges().find(address, end -> end > nowMillis) != null) {
            return BANNED;
        }
        CompletableFuture<Boolean> buyer = isBanned(list, new Ban(Ban.Type.BUYER, buyerId), nowMillis);
        CompletableFuture<Boolean> byAddress = isBanned(list, new Ban(Ban.Type.IP, address.toString()), nowMillis);
        return buyer.thenCombine(byAddress, Boolean::logicalOr);
    }

    private CompletableFuture<Boolean> isBanned(Copy list, Ban ban, long nowMillis) {
        String key = ban.key();
        if (!list.suspects().mightContain(key)) {
            return CLEAR;
        }
        return list.ends()
                .get(key, (suspect, executor) -> readEnd(suspect, list.revision()))
                .thenApply(end -> end > nowMillis);
    }

    private CompletableFuture<Long> readEnd(String key, long revision) {
        return redis.callAsync(template -> {
            List<String> found = template.<String, String>opsForHash()
                    .multiGet(new LaneKeys(lane).blacklist(), List.of(LaneKeys.BLACKLIST_REVISION, key));
            if (found.get(0) == null || Long.parseLong(found.get(0)) < revision) {
                throw stillLoading();
            }
            return found.get(1) == null ? 0 : Long.parseLong(found.get(1));
        });
    }

    private static ProblemException stillLoading() {
        return Problem.unavailable("The blacklist is being loaded.").toException();
    }
}
