package dev.seckill.selling.claim;

import com.google.common.base.Splitter;
import dev.seckill.common.claim.ClaimOutcome;
import dev.seckill.common.claim.ClaimOutcome.Granted;
import dev.seckill.common.claim.ClaimOutcome.Refused;
import dev.seckill.common.feed.SaleSnapshot;
import dev.seckill.common.feed.SaleState;
import dev.seckill.common.id.SaleRef;
import dev.seckill.common.problem.Code;
import dev.seckill.common.problem.Problem;
import dev.seckill.selling.feed.Feed;
import dev.seckill.selling.queue.Backlog;
import dev.seckill.selling.redis.Replicas;
import java.util.List;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** Turns what the claim and entry scripts answer into what the buyer is told. */
@Component
class Verdicts {
    private final Backlog backlog;
    private final Replicas replicas;
    private final Feed feed;

    Verdicts(Backlog backlog, Replicas replicas, Feed feed) {
        this.backlog = backlog;
        this.replicas = replicas;
        this.feed = feed;
    }

    boolean isDraw(SaleRef sale) {
        return snapshotOf(sale).map(SaleSnapshot::draw).isPresent();
    }

    /** Empty if the home bucket has too few units, or no line yet. */
    Optional<ClaimOutcome> of(Attempt attempt, String answer) {
        List<String> reply = Splitter.on(' ').splitToList(answer);
        return Optional.ofNullable(
                switch (reply.getFirst()) {
                    case "GRANTED" ->
                        onceReplicated(attempt, attempt.orderId(), queued(attempt, new Granted(attempt.orderId())));
                    case "ENTERED" -> onceReplicated(attempt, "", queued(attempt, new ClaimOutcome.Entered(null)));
                    case "WON" -> onceReplicated(attempt, reply.get(1), new ClaimOutcome.Entered(reply.get(1)));
                    case "LEFT" -> queued(attempt, Refused.with(Code.WRONG_STATE));
                    case "NO_LINE" -> new Refused(Problem.noLine());
                    case "HELD" ->
                        onceReplicated(attempt, reply.get(1), new Refused(Problem.alreadyPurchased(reply.get(1))));
                    case "SHORT", "LINE_EMPTY" -> null;
                    case "TOO_MANY" ->
                        new Refused(Problem.invalid("quantity", "must be at most " + reply.get(1) + " in this sale"));
                    case "SALE_NOT_FOUND", "NOT_STARTED", "PAUSED", "ENDED", "ENTRY_REQUIRED" ->
                        Refused.with(Code.valueOf(reply.getFirst()));
                    case "LATE" -> Refused.forNow("The claim reached Redis too late.");
                    case "BACKLOG_FULL" -> Refused.forNow("Too many claims are waiting to be written.");
                    case "NOT_OPEN" -> notOpen(attempt.sale());
                    default -> throw new IllegalStateException("The claim script answered " + reply);
                });
    }

    private ClaimOutcome queued(Attempt attempt, ClaimOutcome outcome) {
        backlog.add(attempt.sale().lane(), attempt.home().outbox());
        return outcome;
    }

    private ClaimOutcome onceReplicated(Attempt attempt, String orderId, ClaimOutcome outcome) {
        return replicas.have(attempt.home(), attempt.claim().claimant().holdName(), orderId)
                ? outcome
                : new Refused(Problem.unavailable("Redis's replicas have not confirmed the claim."));
    }

    private Optional<SaleSnapshot> snapshotOf(SaleRef sale) {
        return feed.read(sale.lane(), SaleSnapshot.nameOf(sale.id()), SaleSnapshot.class);
    }

    Refused notOpen(SaleRef sale) {
        boolean ended = snapshotOf(sale)
                .filter(snapshot -> snapshot.stateAt(System.currentTimeMillis(), false) == SaleState.ENDED)
                .isPresent();
        return ended ? Refused.with(Code.ENDED) : Refused.forNow("The sale's stock is being loaded.");
    }
}
