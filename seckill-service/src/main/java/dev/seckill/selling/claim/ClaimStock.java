package dev.seckill.selling.claim;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.seckill.common.feed.SaleSnapshot;
import dev.seckill.common.feed.SaleState;
import dev.seckill.common.id.OrderId;
import dev.seckill.common.id.SaleRef;
import dev.seckill.common.problem.Code;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.redis.BucketKeys;
import dev.seckill.selling.claim.ClaimOutcome.Granted;
import dev.seckill.selling.claim.ClaimOutcome.Refused;
import dev.seckill.selling.feed.Feed;
import dev.seckill.selling.queue.Backlog;
import dev.seckill.selling.redis.Redis;
import dev.seckill.selling.redis.Replicas;
import dev.seckill.selling.redis.Script;
import dev.seckill.selling.stock.Buckets;
import dev.seckill.selling.stock.Moves;
import dev.seckill.selling.stock.Stirrings;
import dev.seckill.selling.stock.Stock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import org.springframework.stereotype.Component;

/** Sets units aside for a buyer, in their home bucket, borrowing from the other buckets when that is short. */
@Component
class ClaimStock {
    /** Redis refuses a copy of the claim that arrives later than this, so one that was given up cannot win. */
    private static final Duration DEADLINE = Duration.ofSeconds(2);

    private static final Duration BORROWING_MAX = Duration.ofMillis(1500);
    private static final int BACK_OFF_MILLIS_MAX = 64;

    private final Redis redis;
    private final Buckets buckets;
    private final Moves moves;
    private final Backlog backlog;
    private final Replicas replicas;
    private final Feed feed;
    private final Stirrings stirrings;

    ClaimStock(
            Redis redis,
            Buckets buckets,
            Moves moves,
            Backlog backlog,
            Replicas replicas,
            Feed feed,
            Stirrings stirrings) {
        this.redis = redis;
        this.buckets = buckets;
        this.moves = moves;
        this.backlog = backlog;
        this.replicas = replicas;
        this.feed = feed;
        this.stirrings = stirrings;
    }

    ClaimOutcome claim(Claim claim) {
        Instant start = Instant.now();
        String orderId = OrderId.next(claim.sale(), start).value();
        try {
            Optional<ClaimOutcome> outcome = tryAtHome(claim, orderId, start);
            return outcome.orElseGet(() -> borrow(claim, orderId, start));
        } finally {
            stirrings.stir(claim.sale());
        }
    }

    private ClaimOutcome borrow(Claim claim, String orderId, Instant start) {
        for (int backOff = 1;
                Instant.now().isBefore(start.plus(BORROWING_MAX));
                backOff = Math.min(2 * backOff, BACK_OFF_MILLIS_MAX)) {
            Stock stock = buckets.read(claim.sale());
            if (!stock.isOpen()) {
                return notOpen(claim.sale());
            }
            if (stock.left() < claim.quantity()) {
                // One more try, because the last unit may have gone to another claim of this same buyer.
                return tryAtHome(claim, orderId, start).orElseGet(() -> tooFew(stock.left()));
            }
            moves.gather(stock, claim.sale().homeBucket(claim.buyerId()), claim.quantity());
            Optional<ClaimOutcome> outcome = tryAtHome(claim, orderId, start);
            if (outcome.isPresent()) {
                return outcome.get();
            }
            // At random, or borrowers could pull the same units back and forth in step.
            Uninterruptibles.sleepUninterruptibly(
                    Duration.ofMillis(ThreadLocalRandom.current().nextInt(backOff)));
        }
        return Refused.forNow("Other buyers are reaching for the same units.");
    }

    /** Empty if the home bucket has too few units. */
    private Optional<ClaimOutcome> tryAtHome(Claim claim, String orderId, Instant start) {
        SaleRef sale = claim.sale();
        BucketKeys home = BucketKeys.home(sale, claim.buyerId());
        List<String> reply = redis.await(buckets.send(
                home,
                Script.CLAIM,
                List.of(
                        sale.id(),
                        claim.buyerId(),
                        orderId,
                        claim.quantity(),
                        claim.reference(),
                        start.plus(DEADLINE).toEpochMilli(),
                        backlog.hasRoomFor(sale) ? 1 : 0)));
        return Optional.ofNullable(
                switch (reply.getFirst()) {
                    case "GRANTED" -> {
                        backlog.add(sale.lane(), home.outbox());
                        yield onceReplicated(home, claim, orderId, new Granted(orderId));
                    }
                    case "HELD" ->
                        onceReplicated(home, claim, reply.get(1), new Refused(Problem.alreadyPurchased(reply.get(1))));
                    case "SHORT" -> null;
                    case "TOO_MANY" ->
                        new Refused(Problem.invalid("quantity", "must be at most " + reply.get(1) + " in this sale"));
                    case "NOT_STARTED", "PAUSED", "ENDED" -> Refused.with(Code.valueOf(reply.getFirst()));
                    case "LATE" -> Refused.forNow("The claim reached Redis too late.");
                    case "BACKLOG_FULL" -> Refused.forNow("Too many claims are waiting to be written.");
                    case "NOT_OPEN" -> notOpen(sale);
                    default -> throw new IllegalStateException("The claim script answered " + reply);
                });
    }

    private ClaimOutcome onceReplicated(BucketKeys home, Claim claim, String orderId, ClaimOutcome outcome) {
        return replicas.have(home, claim.buyerId(), orderId)
                ? outcome
                : new Refused(Problem.unavailable("Redis's replicas have not confirmed the claim."));
    }

    private Refused notOpen(SaleRef sale) {
        boolean ended = feed.read(sale.lane(), SaleSnapshot.nameOf(sale.id()), SaleSnapshot.class)
                .filter(snapshot -> snapshot.stateAt(System.currentTimeMillis(), false) == SaleState.ENDED)
                .isPresent();
        return ended ? Refused.with(Code.ENDED) : Refused.forNow("The sale's stock is being loaded.");
    }

    private static Refused tooFew(int left) {
        return left == 0
                ? Refused.with(Code.SOLD_OUT)
                : new Refused(Problem.of(Code.NOT_ENOUGH_STOCK, "Units left: " + left + "."));
    }
}
