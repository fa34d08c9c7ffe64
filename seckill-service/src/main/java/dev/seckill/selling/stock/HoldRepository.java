package dev.seckill.selling.stock;

import static java.util.stream.Collectors.groupingBy;

import dev.seckill.common.id.Claimant;
import dev.seckill.common.id.SaleRef;
import dev.seckill.common.redis.BucketKeys;
import dev.seckill.common.redis.Hold;
import dev.seckill.selling.redis.LuaScripts;
import dev.seckill.selling.redis.RedisExecutor;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import org.springframework.stereotype.Component;

/** Reads and releases the holds in Redis, which record who has a sale's units. */
@Component
public class HoldRepository {
    private static final int HOLDS_PER_SCAN = 1000;

    private final RedisExecutor redis;
    private final BucketRepository buckets;

    HoldRepository(RedisExecutor redis, BucketRepository buckets) {
        this.redis = redis;
        this.buckets = buckets;
    }

    /** Puts the units of an order that the ledger has freed back on sale. Safe to repeat. */
    public CompletableFuture<String> release(SaleRef sale, Claimant claimant, String orderId) {
        return buckets.send(
                BucketKeys.home(sale, claimant.buyerId()), LuaScripts.RELEASE, List.of(claimant.holdName(), orderId));
    }

    /** Returns the holds that these claimants have, by the holds' names. */
    public Map<String, Hold> of(SaleRef sale, Collection<Claimant> claimants) {
        Map<Integer, List<String>> namesByBucket = claimants.stream()
                .collect(groupingBy(
                        claimant -> sale.homeBucket(claimant.buyerId()),
                        Collectors.mapping(Claimant::holdName, Collectors.toList())));
        Iterator<List<String>> replies = redis.forEach(
                        namesByBucket.entrySet(),
                        bucket -> redis.send(template -> template.<String, String>opsForHash()
                                .multiGet(BucketKeys.of(sale, bucket.getKey()).holds(), bucket.getValue())))
                .iterator();
        Map<String, Hold> holds = new HashMap<>();
        for (List<String> names : namesByBucket.values()) {
            List<String> stored = replies.next();
            for (int i = 0; i < names.size(); i++) {
                if (stored.get(i) != null) {
                    holds.put(names.get(i), Hold.parse(stored.get(i)));
                }
            }
        }
        return holds;
    }

    public long count(SaleRef sale) {
        return redis
                .forEach(
                        BucketRepository.indexes(sale),
                        index -> redis.send(template -> template.opsForHash()
                                .size(BucketKeys.of(sale, index).holds())))
                .stream()
                .mapToLong(fields -> Math.max(0, fields - 1))
                .sum();
    }

    /** Visits every hold that exists throughout the scan. While holds are being added, one may be visited twice. */
    public void forEach(SaleRef sale, BiConsumer<String, Hold> visit) {
        for (int index : BucketRepository.indexes(sale)) {
            redis.scan(BucketKeys.of(sale, index).holds(), HOLDS_PER_SCAN, (name, stored) -> {
                if (!name.equals(Hold.MARKER_FIELD)) {
                    visit.accept(name, Hold.parse(stored));
                }
            });
        }
    }
}
