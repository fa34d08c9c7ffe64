package dev.seckill.ordering.query;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import com.google.common.base.Stopwatch;
import dev.seckill.common.id.Claimant;
import dev.seckill.common.id.SaleRef;
import dev.seckill.common.json.Json;
import dev.seckill.common.order.BuyerRead;
import dev.seckill.common.problem.StoreUnavailableException;
import dev.seckill.common.redis.BucketKeys;
import dev.seckill.common.redis.Hold;
import dev.seckill.common.redis.LuaScriptLoader;
import dev.seckill.ordering.order.Order;
import dev.seckill.ordering.sale.SaleRow;
import dev.seckill.ordering.shard.DatabaseId;
import io.lettuce.core.RedisException;
import io.lettuce.core.ScriptOutputType;
import io.lettuce.core.api.async.RedisScriptingAsyncCommands;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.function.Function;
import org.springframework.dao.DataAccessException;
import org.springframework.data.redis.connection.RedisConnection;
import org.springframework.data.redis.connection.lettuce.LettuceConnectionFactory;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;

/**
 * Reads buyers' holds and entries, which may not have reached the ledger yet. This is the service's only use of Redis.
 */
@Component
class HoldReader {
    /**
     * The maximum number of holds that are read for one buyer in one sale. Further claims appear once they are written.
     */
    private static final int HOLDS_MAX = 1000;

    private static final byte[] READ_BUYERS = LuaScriptLoader.of("read_buyers").getBytes(UTF_8);

    private final StringRedisTemplate redis;
    private final Duration timeout;

    HoldReader(StringRedisTemplate redis, LettuceConnectionFactory connections) {
        this.redis = redis;
        this.timeout = connections.getClientConfiguration().getCommandTimeout();
    }

    /**
     * Makes one Redis call for each home bucket, and passes the results to the work. If a bucket does not answer, only
     * the reads of its own buyers fail.
     */
    <A> Function<BuyerRead, A> read(
            DatabaseId database,
            SaleRow sale,
            List<BuyerRead> reads,
            Function<Collection<BuyerInRedis>, Function<BuyerInRedis, A>> work) {
        SaleRef ref = sale.refIn(database);
        Map<Integer, List<BuyerRead>> byBucket =
                reads.stream().collect(groupingBy(read -> ref.homeBucket(read.buyerId())));
        Map<BuyerRead, BuyerInRedis> found = new HashMap<>();
        Map<Integer, StoreUnavailableException> failures = new HashMap<>();
        Stopwatch waited = Stopwatch.createStarted();
        send(ref, sale.onePerBuyer(), byBucket).forEach((bucket, reply) -> {
            try {
                byte[] json = StoreUnavailableException.await("Redis", reply, timeout.minus(waited.elapsed()));
                decode(sale, requireNonNull(byBucket.get(bucket)), Json.read(json, JsonNode.class), found);
            } catch (StoreUnavailableException e) {
                failures.put(bucket, e);
            }
        });
        Function<BuyerInRedis, A> answers = work.apply(found.values());
        return read -> {
            BuyerInRedis buyer = found.get(read);
            if (buyer == null) {
                throw requireNonNull(failures.get(ref.homeBucket(read.buyerId())));
            }
            return answers.apply(buyer);
        };
    }

    /** It uses Lettuce's own commands, because the template would wait for each reply before it sent the next call. */
    @SuppressWarnings("unchecked") // The template's connections take bytes.
    private Map<Integer, Future<byte[]>> send(
            SaleRef sale, boolean onePerBuyer, Map<Integer, List<BuyerRead>> byBucket) {
        try {
            return requireNonNull(redis.execute((RedisConnection connection) -> {
                var commands = (RedisScriptingAsyncCommands<byte[], byte[]>) connection.getNativeConnection();
                Map<Integer, Future<byte[]>> replies = new HashMap<>();
                byBucket.forEach((number, reads) -> {
                    BucketKeys bucket = BucketKeys.of(sale, number);
                    List<String> arguments = new ArrayList<>(List.of(Integer.toString(onePerBuyer ? 0 : HOLDS_MAX)));
                    reads.forEach(read -> Collections.addAll(
                            arguments, read.buyerId(), read.kind() == BuyerRead.Kind.ORDER ? read.id() : ""));
                    byte[][] keys =
                            bytesOf(List.of(bucket.stock(), bucket.holds(), bucket.keyedClaims(), bucket.entries()));
                    replies.put(number, commands.eval(READ_BUYERS, ScriptOutputType.VALUE, keys, bytesOf(arguments)));
                });
                return replies;
            }));
        } catch (DataAccessException | RedisException e) {
            throw new StoreUnavailableException("Redis", e);
        }
    }

    private static byte[][] bytesOf(List<String> texts) {
        byte[][] bytes = new byte[texts.size()][];
        Arrays.setAll(bytes, i -> texts.get(i).getBytes(UTF_8));
        return bytes;
    }

    private static void decode(SaleRow sale, List<BuyerRead> reads, JsonNode reply, Map<BuyerRead, BuyerInRedis> into) {
        long openInEpoch = reply.get(0).asLong(0);
        for (int i = 0; i < reads.size(); i++) {
            BuyerRead read = reads.get(i);
            JsonNode buyer = reply.get(2 + i);
            List<Order> claims = new ArrayList<>();
            for (int hold = 1; hold < buyer.size(); hold += 2) {
                asOrder(
                                sale,
                                new Claimant(read.buyerId(), buyer.get(hold).asString()),
                                buyer.get(hold + 1).asString())
                        .ifPresent(claims::add);
            }
            into.put(
                    read,
                    new BuyerInRedis(
                            read,
                            buyer.get(0).asString(),
                            buyer.size() > 1,
                            claims,
                            openInEpoch,
                            reply.get(1).asBoolean()));
        }
    }

    private static Optional<Order> asOrder(SaleRow sale, Claimant claimant, String stored) {
        Hold hold = Hold.parse(stored);
        return Hold.Details.parse(stored)
                .map(details -> Order.queued(
                        hold.orderId(), sale, claimant, hold.quantity(), details.price(), details.reference()));
    }
}
