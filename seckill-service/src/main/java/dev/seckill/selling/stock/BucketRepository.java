package dev.seckill.selling.stock;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.seckill.common.feed.SaleSnapshot;
import dev.seckill.common.id.SaleRef;
import dev.seckill.common.redis.BucketKeys;
import dev.seckill.common.redis.Hold;
import dev.seckill.common.sale.SaleTerms;
import dev.seckill.selling.redis.LuaScripts;
import dev.seckill.selling.redis.RedisExecutor;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.springframework.data.redis.core.script.RedisScript;
import org.springframework.stereotype.Component;

/** Reads a sale's buckets and runs scripts on them. */
@Component
public class BucketRepository {
    private final RedisExecutor redis;

    BucketRepository(RedisExecutor redis) {
        this.redis = redis;
    }

    public Stock read(SaleRef sale) {
        return new Stock(sale, redis.forEach(indexes(sale), index -> {
            BucketKeys keys = BucketKeys.of(sale, index);
            return redis.send(template -> template.<String, String>opsForHash()
                            .entries(keys.stock())
                            .collectMap(Map.Entry::getKey, Map.Entry::getValue))
                    .thenCombine(
                            redis.send(template -> template.opsForHash().hasKey(keys.holds(), Hold.MARKER_FIELD)),
                            (fields, hasHolds) -> new Bucket(index, fields, hasHolds));
        }));
    }

    /** Writes the sale's terms to every bucket. Once this returns, no bucket grants a claim under older terms. */
    public void writeTerms(SaleSnapshot sale) {
        SaleTerms terms = sale.terms();
        List<?> arguments = List.of(
                sale.version(),
                "switch",
                sale.position().isFinal() ? SaleSnapshot.OperatorState.ENDED : sale.position(),
                "startsAt",
                terms.window().startsAt().toEpochMilli(),
                "endsAt",
                terms.window().lastsUntilMillis(),
                "draft",
                terms.window().draft(),
                "price",
                terms.pricing().price(),
                "maxQuantity",
                terms.limits().maxQuantity(),
                "allowRebuy",
                terms.limits().allowRebuy(),
                "waitlist",
                terms.limits().waitlist(),
                "entriesOpenAt",
                terms.entriesOpenAtMillis(),
                "awaitsDraw",
                sale.awaitsDraw());
        runOnAll(sale.ref(), LuaScripts.TERMS, index -> arguments);
    }

    /**
     * Tells every bucket whether anyone is waiting. While someone is, only claims made on behalf of the line are
     * granted.
     */
    public void setAnyoneWaits(SaleRef sale, boolean waits) {
        runOnAll(sale, LuaScripts.LINE, index -> List.of(waits ? "waiting" : "empty"));
    }

    /** Allows direct claims again, except in a bucket that has accepted an entry since {@code before} was read. */
    public void setNobodyWaits(Stock before) {
        runOnAll(
                before.sale(),
                LuaScripts.LINE,
                index -> List.of("empty", before.buckets().get(index).joined()));
    }

    /** Deletes the buckets' records of entries. Call this only when the ledger has stored all of them. */
    public void forgetEntries(SaleRef sale) {
        redis.forEach(
                indexes(sale),
                index -> redis.send(
                        template -> template.unlink(BucketKeys.of(sale, index).entries())));
    }

    public void delete(SaleRef sale) {
        redis.forEach(indexes(sale), index -> {
            BucketKeys keys = BucketKeys.of(sale, index);
            return redis.send(template ->
                    template.unlink(keys.stock(), keys.holds(), keys.deferred(), keys.keyedClaims(), keys.entries()));
        });
    }

    public <T> CompletableFuture<T> send(BucketKeys bucket, RedisScript<T> script, List<?> arguments) {
        return redis.send(
                script, List.of(bucket.stock(), bucket.holds(), bucket.deferred(), bucket.outbox()), arguments);
    }

    /** Runs a boolean script on every bucket, and returns whether all of them returned true. */
    @CanIgnoreReturnValue
    public boolean runOnAll(SaleRef sale, RedisScript<Boolean> script, IntFunction<List<?>> arguments) {
        return !redis.forEach(indexes(sale), index -> send(BucketKeys.of(sale, index), script, arguments.apply(index)))
                .contains(false);
    }

    public static List<Integer> indexes(SaleRef sale) {
        return IntStream.range(0, sale.buckets()).boxed().toList();
    }
}
