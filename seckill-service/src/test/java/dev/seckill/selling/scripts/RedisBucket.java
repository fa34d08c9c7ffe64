package dev.seckill.selling.scripts;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Maps;
import dev.seckill.common.id.Lane;
import dev.seckill.common.id.SaleRef;
import dev.seckill.common.id.Shard;
import dev.seckill.common.redis.BucketKeys;
import dev.seckill.common.redis.Hold;
import io.lettuce.core.Range;
import io.lettuce.core.StreamMessage;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;

/** A bucket in Redis, changed only by the real scripts. */
record RedisBucket(RealRedis redis, BucketKeys keys) implements Bucket {
    static final String REFERENCE = "gate|7 门 \"\\\0\n😀";

    private static final SaleRef SALE = new SaleRef(Lane.REAL, "s0000001", new Shard(0, 0), 8);

    static RedisBucket missing(RealRedis redis, int index) {
        return new RedisBucket(redis, BucketKeys.of(SALE, index));
    }

    /** Selling, in epoch 1 and on version 1 of the terms. */
    static RedisBucket open(RealRedis redis, int index, int units) {
        RedisBucket bucket = missing(redis, index);
        bucket.fence(1);
        bucket.terms(Terms.of(1, Terms.State.OPEN));
        bucket.loadHolds(1, 0, Map.of());
        bucket.loadStock(1, 1, units, 0, 0);
        assertThat(bucket.reopen(1)).isTrue();
        return bucket;
    }

    @Override
    public String claim(Claim claim) {
        return claimTogether(claim.backlogFull() ? 0 : 1, claim).getFirst();
    }

    /** In one call, with the first claim's deadline. */
    List<String> claimTogether(int backlogRoom, Claim... claims) {
        Instant deadline = Instant.now().plus(Duration.ofHours(claims[0].late() ? -1 : 1));
        List<Object> arguments = new ArrayList<>(List.of(SALE.id(), deadline.toEpochMilli(), backlogRoom, "CLAIM"));
        for (Claim claim : claims) {
            Collections.addAll(
                    arguments, claim.buyerId(), claim.orderId(), claim.quantity(), REFERENCE, "", "", "", "");
        }
        return redis.list("claim", keyList(), arguments.toArray()).stream()
                .map(String::valueOf)
                .toList();
    }

    @Override
    public String release(String buyerId, String orderId) {
        return redis.word("release", keyList(), buyerId, orderId);
    }

    @Override
    public long give(long epoch, int taker, int wanted) {
        return redis.number("give", keyList(), epoch, taker, wanted);
    }

    @Override
    public long receive(long epoch, int giver, long sent) {
        return redis.number("receive", keyList(), epoch, giver, sent);
    }

    @Override
    public boolean terms(Terms terms) {
        List<Object> arguments = new ArrayList<>(List.of(terms.version()));
        terms.fields().forEach((field, value) -> Collections.addAll(arguments, field, value));
        return acts("terms", arguments.toArray());
    }

    @Override
    public String adjust(long epoch, long number, int delta) {
        return redis.word("adjust", keyList(), epoch, number, delta);
    }

    @Override
    public boolean fence(long epoch) {
        return acts("fence", epoch);
    }

    @Override
    public boolean loadHolds(long epoch, int page, Map<String, Hold> holds) {
        List<Object> arguments = new ArrayList<>(List.of(epoch, page));
        holds.forEach((buyerId, hold) -> Collections.addAll(arguments, buyerId, hold.format()));
        return acts("load_holds", arguments.toArray());
    }

    @Override
    public boolean loadStock(long epoch, int pages, int available, int taken, long adjustment) {
        return acts("load_stock", epoch, pages, available, taken, adjustment);
    }

    @Override
    public boolean reopen(long epoch) {
        return acts("reopen", epoch);
    }

    @Override
    public void lose() {
        redis.commands().del(keys.stock(), keys.holds(), keys.deferred());
    }

    @Override
    public Contents contents() {
        Map<String, String> stock = redis.commands().hgetall(keys.stock());
        Map<String, String> holds = new HashMap<>(redis.commands().hgetall(keys.holds()));
        holds.remove(Hold.MARKER_FIELD);
        ToLongFunction<String> number = field -> Long.parseLong(stock.getOrDefault(field, "0"));
        return new Contents(
                stock.getOrDefault("phase", "missing"),
                number.applyAsLong("epoch"),
                number.applyAsLong("available"),
                number.applyAsLong("taken"),
                number.applyAsLong("share"),
                Map.copyOf(Maps.transformValues(holds, Hold::parse)),
                outbox().stream().map(entry -> entry.get("order")).toList());
    }

    long available() {
        return contents().available();
    }

    List<Map<String, String>> outbox() {
        return redis.commands().xrange(keys.outbox(), Range.unbounded()).stream()
                .map(StreamMessage::getBody)
                .toList();
    }

    private boolean acts(String script, Object... arguments) {
        return redis.number(script, keyList(), arguments) == 1;
    }

    private List<String> keyList() {
        return keys.all();
    }
}
