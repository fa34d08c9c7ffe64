package dev.seckill.selling.stock;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.seckill.common.feed.SaleSnapshot;
import dev.seckill.common.id.SaleRef;
import dev.seckill.common.redis.BucketKeys;
import dev.seckill.common.redis.Hold;
import dev.seckill.selling.redis.LuaScripts;
import dev.seckill.selling.redis.RedisExecutor;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.springframework.data.redis.core.script.RedisScript;
import org.springframework.stereotype.Component;

/** Reads a sale's buckets and runs scripts on them. */
@Component
public class BucketRepository {
    /** Claims share the connection with work on many sales at once, and wait behind whatever has been sent before them. */
    private static final int BUCKETS_PER_STEP = 500;

    private final RedisExecutor redis;

    BucketRepository(RedisExecutor redis) {
        this.redis = redis;
    }

    public Stock read(SaleRef sale) {
        return awaitAll(sale, startReading(sale));
    }

    public Map<SaleRef, Stock> readAll(List<SaleRef> sales) {
        Map<SaleRef, Stock> stocks = new HashMap<>();
        Maps.toMap(sales, this::startReading).forEach((sale, buckets) -> stocks.put(sale, awaitAll(sale, buckets)));
        return stocks;
    }

    /** Writes the sale's terms to every bucket. Once this returns, no bucket grants a claim under older terms. */
    public void writeTerms(SaleSnapshot sale) {
        writeTerms(List.of(sale));
    }

    public void writeTerms(List<SaleSnapshot> sales) {
        runOnEach(sales, LuaScripts.TERMS, sale -> {
            List<Object> terms = BucketTerms.of(sale);
            return index -> terms;
        });
    }

    /** Creates the open buckets of sales that have no orders. A bucket that exists stays as it is. */
    public void create(List<SaleSnapshot> sales, long epoch) {
        runOnEach(sales, LuaScripts.CREATE, sale -> {
            List<Object> terms = BucketTerms.of(sale);
            return index -> ImmutableList.builder()
                    .add(epoch, Stock.shareOf(sale.stock(), sale.ref(), index))
                    .addAll(terms)
                    .add("line", sale.awaitsDraw() ? "waiting" : "empty")
                    .build();
        });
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
            return redis.send(template -> template.unlink(
                    keys.stock(), keys.holds(), keys.deferred(), keys.keyedClaims(), keys.entries(), keys.rebuys()));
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

    /** Loads one page of holds in a rebuild. */
    public CompletableFuture<Boolean> loadHolds(BucketKeys bucket, List<?> arguments) {
        return redis.send(LuaScripts.LOAD_HOLDS, bucket.all(), arguments);
    }

    /** Splits a campaign's sales, which all have the same number of buckets, into the groups that may be sent to Redis together. */
    public static <S> List<List<S>> inSteps(List<S> sales, Function<S, SaleRef> refOf) {
        return sales.isEmpty()
                ? List.of()
                : Lists.partition(
                        sales, BUCKETS_PER_STEP / refOf.apply(sales.getFirst()).buckets());
    }

    public static List<Integer> indexes(SaleRef sale) {
        return IntStream.range(0, sale.buckets()).boxed().toList();
    }

    private void runOnEach(
            List<SaleSnapshot> sales,
            RedisScript<Boolean> script,
            Function<SaleSnapshot, IntFunction<List<?>>> argumentsOf) {
        List<CompletableFuture<Boolean>> replies = new ArrayList<>();
        for (SaleSnapshot sale : sales) {
            IntFunction<List<?>> arguments = argumentsOf.apply(sale);
            indexes(sale.ref())
                    .forEach(index ->
                            replies.add(send(BucketKeys.of(sale.ref(), index), script, arguments.apply(index))));
        }
        replies.forEach(redis::await);
    }

    private List<CompletableFuture<Bucket>> startReading(SaleRef sale) {
        return indexes(sale).stream()
                .map(index -> {
                    BucketKeys keys = BucketKeys.of(sale, index);
                    return redis.send(template -> template.<String, String>opsForHash()
                                    .entries(keys.stock())
                                    .collectMap(Map.Entry::getKey, Map.Entry::getValue))
                            .thenCombine(
                                    redis.send(
                                            template -> template.opsForHash().hasKey(keys.holds(), Hold.MARKER_FIELD)),
                                    (fields, hasHolds) -> new Bucket(index, fields, hasHolds));
                })
                .toList();
    }

    private Stock awaitAll(SaleRef sale, List<CompletableFuture<Bucket>> buckets) {
        return new Stock(sale, buckets.stream().map(redis::await).toList());
    }
}
