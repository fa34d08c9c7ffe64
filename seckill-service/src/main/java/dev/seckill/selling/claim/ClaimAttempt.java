package dev.seckill.selling.claim;

import dev.seckill.common.claim.Claim;
import dev.seckill.common.claim.ClaimIntent;
import dev.seckill.common.id.SaleRef;
import dev.seckill.common.redis.BucketKeys;
import java.time.Duration;
import java.time.Instant;

/** A claim that is being sent to Redis. Every retry has the same order id, so a retry cannot win a second time. */
record ClaimAttempt(SaleRef sale, ClaimIntent intent, Claim claim, BucketKeys home, String orderId, Instant start) {
    /** Redis refuses a claim that arrives later than this, so an attempt that was abandoned cannot still win. */
    private static final Duration DEADLINE = Duration.ofSeconds(2);

    private static final Duration BORROWING_MAX = Duration.ofMillis(1500);

    static ClaimAttempt of(SaleRef sale, ClaimIntent intent, Claim claim, String orderId, Instant start) {
        return new ClaimAttempt(sale, intent, claim, BucketKeys.home(sale, claim.buyerId()), orderId, start);
    }

    /** Attempts with the same key can be decided in one call of a script. In a campaign, they may be for different sales. */
    String callKey() {
        return intent == ClaimIntent.CLAIM && home.allowances() != null ? home.allowances() : intent + home.stock();
    }

    boolean mayStillBorrow(Instant now) {
        return now.isBefore(start.plus(BORROWING_MAX));
    }

    Instant deadline() {
        return start.plus(DEADLINE);
    }
}
