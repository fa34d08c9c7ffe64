package dev.seckill.selling.stock;

import static java.util.stream.Collectors.groupingBy;

import dev.seckill.common.id.Claimant;
import dev.seckill.common.id.SaleRef;
import dev.seckill.common.redis.BucketKeys;
import dev.seckill.common.redis.Hold;
import dev.seckill.selling.redis.Redis;
import dev.seckill.selling.redis.Script;
import io.lettuce.core.MapScanCursor;
import io.lettuce.core.ScanArgs;
import io.lettuce.core.ScanCursor;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import org.springframework.stereotype.Component;

/** Who holds a sale's units, as Redis has it. */
@Component
public class Holds {
    private static final int HOLDS_PER_SCAN = 1000;

    private final Redis redis;
    private final Buckets buckets;

    Holds(Redis redis, Buckets buckets) {
        this.redis = redis;
        this.buckets = buckets;
    }

    /** Puts the units of an order that the ledger has freed back on sale. Safe to repeat. */
    public CompletableFuture<String> release(SaleRef sale, Claimant claimant, String orderId) {
        return buckets.send(
                BucketKeys.home(sale, claimant.buyerId()), Script.RELEASE, List.of(claimant.holdName(), orderId));
    }

    /** By the holds' names. */
    public Map<String, Hold> of(SaleRef sale, Collection<Claimant> claimants) {
        Map<Integer, List<Claimant>> byHome =
                claimants.stream().collect(groupingBy(claimant -> sale.homeBucket(claimant.buyerId())));
        Map<String, Hold> holds = new HashMap<>();
        redis.forEach(
                        byHome.entrySet(),
                        home -> redis.send(commands -> commands.hmget(
                                BucketKeys.of(sale, home.getKey()).holds(),
                                home.getValue().stream().map(Claimant::holdName).toArray(String[]::new))))
                .forEach(found ->
                        found.forEach(hold -> hold.ifHasValue(stored -> holds.put(hold.getKey(), Hold.parse(stored)))));
        return holds;
    }

    public long count(SaleRef sale) {
        return redis
                .forEach(
                        Buckets.indexes(sale),
                        index -> redis.send(commands ->
                                commands.hlen(BucketKeys.of(sale, index).holds())))
                .stream()
                .mapToLong(fields -> Math.max(0, fields - 1))
                .sum();
    }

    /** Visits every hold that is there from start to end. While holds are being added, one may come twice. */
    public void forEach(SaleRef sale, BiConsumer<String, Hold> visit) {
        for (int index : Buckets.indexes(sale)) {
            String key = BucketKeys.of(sale, index).holds();
            ScanCursor cursor = ScanCursor.INITIAL;
            while (!cursor.isFinished()) {
                ScanCursor from = cursor;
                MapScanCursor<String, String> page =
                        redis.call(commands -> commands.hscan(key, from, ScanArgs.Builder.limit(HOLDS_PER_SCAN)));
                page.getMap().forEach((name, stored) -> {
                    if (!name.equals(Hold.MARKER_FIELD)) {
                        visit.accept(name, Hold.parse(stored));
                    }
                });
                cursor = page;
            }
        }
    }
}
