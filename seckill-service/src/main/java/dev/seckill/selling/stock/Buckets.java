package dev.seckill.selling.stock;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.seckill.common.feed.SaleSnapshot;
import dev.seckill.common.feed.SaleTerms;
import dev.seckill.common.id.SaleRef;
import dev.seckill.common.redis.BucketKeys;
import dev.seckill.common.redis.Hold;
import dev.seckill.selling.redis.Redis;
import dev.seckill.selling.redis.Script;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.springframework.stereotype.Component;

/** Reads a sale's buckets and runs scripts on them. */
@Component
public class Buckets {
    private final Redis redis;

    Buckets(Redis redis) {
        this.redis = redis;
    }

    public Stock read(SaleRef sale) {
        return new Stock(sale, redis.forEach(indexes(sale), index -> {
            BucketKeys keys = BucketKeys.of(sale, index);
            return redis.send(commands -> commands.hgetall(keys.stock()))
                    .thenCombine(
                            redis.send(commands -> commands.hexists(keys.holds(), Hold.MARKER_FIELD)),
                            (fields, hasHolds) -> new Bucket(index, fields, hasHolds));
        }));
    }

    /** Once this returns, no bucket grants a claim under older terms. */
    public void giveTerms(SaleSnapshot sale) {
        SaleTerms terms = sale.terms();
        List<?> arguments = List.of(
                sale.version(),
                "switch",
                sale.position().isFinal() ? SaleSnapshot.Switch.ENDED : sale.position(),
                "startsAt",
                terms.startsAt().toEpochMilli(),
                "endsAt",
                terms.lastsUntilMillis(),
                "draft",
                terms.draft(),
                "price",
                terms.price(),
                "maxQuantity",
                terms.maxQuantity(),
                "allowRebuy",
                terms.allowRebuy(),
                "waitlist",
                terms.waitlist(),
                "entriesOpenAt",
                terms.entriesOpenAtMillis(),
                "awaitsDraw",
                sale.awaitsDraw());
        runOnAll(sale.ref(), Script.TERMS, index -> arguments);
    }

    /** While anyone waits, only the line's own claims are granted. */
    public void setAnyoneWaits(SaleRef sale, boolean waits) {
        runOnAll(sale, Script.LINE, index -> List.of(waits ? "waiting" : "empty"));
    }

    /** Lets direct claims in again, unless somebody has joined the line since this reading. */
    public void setNobodyWaits(Stock before) {
        runOnAll(
                before.sale(),
                Script.LINE,
                index -> List.of("empty", before.buckets().get(index).joined()));
    }

    /** For when the ledger has all that they say. */
    public void forgetEntries(SaleRef sale) {
        redis.forEach(
                indexes(sale),
                index -> redis.send(
                        commands -> commands.unlink(BucketKeys.of(sale, index).entries())));
    }

    public void delete(SaleRef sale) {
        redis.forEach(indexes(sale), index -> {
            BucketKeys keys = BucketKeys.of(sale, index);
            return redis.send(commands ->
                    commands.unlink(keys.stock(), keys.holds(), keys.deferred(), keys.keyedClaims(), keys.entries()));
        });
    }

    public <T> CompletableFuture<T> send(BucketKeys bucket, Script script, List<?> arguments) {
        return redis.send(
                script, List.of(bucket.stock(), bucket.holds(), bucket.deferred(), bucket.outbox()), arguments);
    }

    /** For a script that answers yes or no: whether every bucket said yes. */
    @CanIgnoreReturnValue
    public boolean runOnAll(SaleRef sale, Script script, IntFunction<List<?>> arguments) {
        return !redis.forEach(
                        indexes(sale),
                        index -> this.<Boolean>send(BucketKeys.of(sale, index), script, arguments.apply(index)))
                .contains(false);
    }

    public static List<Integer> indexes(SaleRef sale) {
        return IntStream.range(0, sale.buckets()).boxed().toList();
    }
}
