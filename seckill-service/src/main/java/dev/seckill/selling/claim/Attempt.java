package dev.seckill.selling.claim;

import dev.seckill.common.claim.Claim;
import dev.seckill.common.claim.Intent;
import dev.seckill.common.id.SaleRef;
import dev.seckill.common.redis.BucketKeys;
import dev.seckill.selling.redis.Script;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** A claim on its way through Redis. Every try has the same order id, so a try that is repeated cannot win twice. */
record Attempt(SaleRef sale, Intent intent, Claim claim, BucketKeys home, String orderId, Instant start) {
    /** Redis refuses a copy of the claim that arrives later than this, so one that was given up cannot win. */
    private static final Duration DEADLINE = Duration.ofSeconds(2);

    private static final Duration BORROWING_MAX = Duration.ofMillis(1500);

    static Attempt of(SaleRef sale, Intent intent, Claim claim, String orderId, Instant start) {
        return new Attempt(sale, intent, claim, BucketKeys.home(sale, claim.buyerId()), orderId, start);
    }

    Script script() {
        return intent == Intent.ENTRY ? Script.ENTER : Script.CLAIM;
    }

    boolean mayStillBorrow() {
        return Instant.now().isBefore(start.plus(BORROWING_MAX));
    }

    List<String> scriptKeys() {
        return List.of(home.stock(), home.holds(), home.deferred(), home.outbox(), home.keyedClaims(), home.entries());
    }

    /** For attempts that began together and share a home bucket. */
    static List<?> scriptArguments(List<Attempt> attempts, long backlogRoom) {
        Attempt first = attempts.getFirst();
        List<Object> arguments = new ArrayList<>(
                List.of(first.sale.id(), first.start.plus(DEADLINE).toEpochMilli(), backlogRoom, first.intent));
        for (Attempt attempt : attempts) {
            Claim claim = attempt.claim;
            Collections.addAll(
                    arguments,
                    claim.buyerId(),
                    attempt.orderId,
                    claim.quantity(),
                    claim.reference(),
                    claim.claimant().key());
        }
        return arguments;
    }
}
