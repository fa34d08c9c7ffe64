package dev.seckill.loadtest.baseline.gateway;

import dev.seckill.loadtest.baseline.Answer;
import dev.seckill.loadtest.baseline.BuyerTokens;
import io.lettuce.core.RedisClient;
import io.lettuce.core.ScriptOutputType;
import io.lettuce.core.api.reactive.RedisReactiveCommands;
import io.lettuce.core.api.sync.RedisHashCommands;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/** Seckill's five checks as they are usually built, with one Redis call each. An empty result admits the claim. */
public record RedisLayers(RedisReactiveCommands<String, String> redis, BuyerTokens tokens, String countDigest) {
    private static final int CLAIMS_PER_ADDRESS = 5;
    private static final int CLAIMS_PER_SALE = 10_000;
    private static final String BLACKLIST = "baseline:blacklist";
    private static final String COUNT_THIS_SECOND = """
            local count = redis.call('INCR', KEYS[1])
            if count == 1 then redis.call('PEXPIRE', KEYS[1], 1000) end
            return count""";

    static RedisLayers connect(String redisUrl, BuyerTokens tokens) {
        var connection = RedisClient.create(redisUrl).connect();
        return new RedisLayers(connection.reactive(), tokens, connection.sync().scriptLoad(COUNT_THIS_SECOND));
    }

    /** Stores a sale that is open from now until the given end, so that the checks find it. */
    public static void announce(RedisHashCommands<String, String> redis, String saleId, Instant end, boolean soldOut) {
        redis.hset(
                saleKey(saleId),
                Map.of(
                        "startsAt",
                        Long.toString(System.currentTimeMillis()),
                        "endsAt",
                        Long.toString(end.toEpochMilli())));
        if (soldOut) {
            redis.hset(saleKey(saleId), "soldOut", "true");
        }
    }

    Mono<Answer> judge(String saleId, String address, @Nullable String authorization) {
        return activity(saleId)
                .switchIfEmpty(Mono.defer(() -> limit("address:" + address, CLAIMS_PER_ADDRESS, Answer.IP_LIMITED)))
                .switchIfEmpty(Mono.defer(() -> tokens.buyerOf(authorization)
                        .map(buyerId -> judgeBuyer(saleId, address, buyerId))
                        .orElse(Mono.just(Answer.UNAUTHENTICATED))));
    }

    private Mono<Answer> judgeBuyer(String saleId, String address, String buyerId) {
        return buyer(saleId, buyerId)
                .switchIfEmpty(Mono.defer(() -> blacklist(address, buyerId)))
                .switchIfEmpty(Mono.defer(() -> limit("rate:" + saleId, CLAIMS_PER_SALE, Answer.RATE_LIMITED)));
    }

    private Mono<Answer> activity(String saleId) {
        return redis.hmget(saleKey(saleId), "startsAt", "endsAt").collectList().flatMap(window -> {
            long now = System.currentTimeMillis();
            if (!window.getFirst().hasValue()) {
                return Mono.just(Answer.SALE_NOT_FOUND);
            }
            if (now < Long.parseLong(window.getFirst().getValue())) {
                return Mono.just(Answer.NOT_STARTED);
            }
            return now < Long.parseLong(window.getLast().getValue()) ? Mono.empty() : Mono.just(Answer.ENDED);
        });
    }

    private Mono<Answer> buyer(String saleId, String buyerId) {
        return redis.hmget(saleKey(saleId), "holder:" + buyerId, "soldOut")
                .collectList()
                .flatMap(found -> {
                    if (found.getFirst().hasValue()) {
                        return Mono.just(Answer.ALREADY_PURCHASED);
                    }
                    return found.getLast().hasValue() ? Mono.just(Answer.SOLD_OUT) : Mono.empty();
                });
    }

    private Mono<Answer> blacklist(String address, String buyerId) {
        return redis.smismember(BLACKLIST, address, buyerId)
                .any(listed -> listed)
                .flatMap(listed -> listed ? Mono.just(Answer.BLACKLISTED) : Mono.empty());
    }

    private Mono<Answer> limit(String counter, int perSecond, Answer refusal) {
        return redis.<Long>evalsha(countDigest, ScriptOutputType.INTEGER, "baseline:" + counter)
                .next()
                .flatMap(count -> count > perSecond ? Mono.just(refusal) : Mono.empty());
    }

    private static String saleKey(String saleId) {
        return "baseline:sale:" + saleId;
    }
}
