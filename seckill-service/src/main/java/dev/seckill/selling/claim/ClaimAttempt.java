package dev.seckill.selling.claim;

import dev.seckill.common.claim.Claim;
import dev.seckill.common.claim.ClaimIntent;
import dev.seckill.common.id.SaleRef;
import dev.seckill.common.redis.BucketKeys;
import dev.seckill.selling.redis.LuaScripts;
import dev.seckill.selling.redis.RedisClock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.springframework.data.redis.core.script.RedisScript;

/** A claim that is being sent to Redis. Every retry has the same order id, so a retry cannot win a second time. */
record ClaimAttempt(SaleRef sale, ClaimIntent intent, Claim claim, BucketKeys home, String orderId, Instant start) {
    /** Redis refuses a claim that arrives later than this, so an attempt that was abandoned cannot still win. */
    private static final Duration DEADLINE = Duration.ofSeconds(2);

    private static final Duration BORROWING_MAX = Duration.ofMillis(1500);

    static ClaimAttempt of(SaleRef sale, ClaimIntent intent, Claim claim, String orderId, Instant start) {
        return new ClaimAttempt(sale, intent, claim, BucketKeys.home(sale, claim.buyerId()), orderId, start);
    }

    RedisScript<List<String>> script() {
        return intent == ClaimIntent.ENTRY ? LuaScripts.ENTER : LuaScripts.CLAIM;
    }

    boolean mayStillBorrow(Instant now) {
        return now.isBefore(start.plus(BORROWING_MAX));
    }

    List<String> scriptKeys() {
        return home.all();
    }

    /** Builds the script's arguments for attempts that started together and share a home bucket. */
    static List<?> scriptArguments(List<ClaimAttempt> attempts, long backlogRoom, RedisClock clock) {
        ClaimAttempt first = attempts.getFirst();
        List<Object> arguments = new ArrayList<>(List.of(
                first.sale.id(), clock.atRedis(first.start.plus(DEADLINE)).toEpochMilli(), backlogRoom, first.intent));
        for (ClaimAttempt attempt : attempts) {
            Claim claim = attempt.claim;
            Collections.addAll(
                    arguments,
                    claim.buyerId(),
                    attempt.orderId,
                    claim.quantity(),
                    claim.reference(),
                    claim.claimant().key(),
                    Objects.toString(claim.maxPrice(), ""),
                    Objects.toString(claim.earlyScope(), ""));
        }
        return arguments;
    }
}
