package dev.seckill.selling.claim;

import com.google.common.base.Splitter;
import com.google.common.base.VerifyException;
import dev.seckill.common.campaign.LimitRefusal;
import dev.seckill.common.claim.ClaimOutcome;
import dev.seckill.common.claim.ClaimOutcome.Granted;
import dev.seckill.common.claim.ClaimOutcome.Refused;
import dev.seckill.common.feed.SaleSnapshot;
import dev.seckill.common.feed.SaleState;
import dev.seckill.common.id.SaleRef;
import dev.seckill.common.problem.ErrorCode;
import dev.seckill.common.problem.Problem;
import dev.seckill.selling.redis.ReplicationWaiter;
import dev.seckill.selling.relay.BacklogTracker;
import dev.seckill.selling.snapshot.SnapshotFeed;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** Converts the replies of the claim and entry scripts into the outcomes that buyers receive. */
@Component
class ClaimReplyDecoder {
    private final BacklogTracker backlog;
    private final ReplicationWaiter replicas;
    private final SnapshotFeed feed;
    private final Clock clock;

    ClaimReplyDecoder(BacklogTracker backlog, ReplicationWaiter replicas, SnapshotFeed feed, Clock clock) {
        this.backlog = backlog;
        this.replicas = replicas;
        this.feed = feed;
        this.clock = clock;
    }

    boolean isDraw(SaleRef sale) {
        return snapshotOf(sale).map(SaleSnapshot::draw).isPresent();
    }

    /** Decodes a reply. Returns empty if the home bucket has too few units or its line has not been started yet. */
    Optional<ClaimOutcome> of(ClaimAttempt attempt, String answer) {
        List<String> reply = Splitter.on(' ').splitToList(answer);
        return Optional.ofNullable(
                switch (reply.getFirst()) {
                    case "GRANTED" ->
                        onceReplicated(attempt, attempt.orderId(), queued(attempt, new Granted(attempt.orderId())));
                    case "ENTERED" -> onceReplicated(attempt, "", queued(attempt, new ClaimOutcome.Entered(null)));
                    case "WON" -> onceReplicated(attempt, reply.get(1), new ClaimOutcome.Entered(reply.get(1)));
                    case "LEFT" -> queued(attempt, Refused.with(ErrorCode.WRONG_STATE));
                    case "NO_LINE" -> new Refused(Problem.noLine());
                    case "HELD" ->
                        onceReplicated(attempt, reply.get(1), new Refused(Problem.alreadyPurchased(reply.get(1))));
                    case "SHORT", "LINE_EMPTY" -> null;
                    case "TOO_MANY" ->
                        new Refused(Problem.invalid("quantity", "must be at most " + reply.get(1) + " in this sale"));
                    case "PRICE_CHANGED" ->
                        new Refused(Problem.of(ErrorCode.PRICE_CHANGED, "One unit now costs " + reply.get(1) + "."));
                    case "LIMIT" ->
                        new Refused(new LimitRefusal(
                                        reply.get(1),
                                        Integer.parseInt(reply.get(2)),
                                        reply.stream().skip(3).distinct().toList())
                                .toProblem());
                    case "SALE_NOT_FOUND", "NOT_STARTED", "PAUSED", "ENDED", "ENTRY_REQUIRED" ->
                        Refused.with(ErrorCode.valueOf(reply.getFirst()));
                    case "LATE" -> Refused.forNow("The claim reached Redis too late.");
                    case "BACKLOG_FULL" -> Refused.forNow("Too many claims are waiting to be written.");
                    case "NOT_OPEN" -> notOpen(attempt.sale());
                    default -> throw new VerifyException("The claim script answered " + reply);
                });
    }

    private ClaimOutcome queued(ClaimAttempt attempt, ClaimOutcome outcome) {
        backlog.add(attempt.sale().lane(), attempt.home().outbox());
        return outcome;
    }

    private ClaimOutcome onceReplicated(ClaimAttempt attempt, String orderId, ClaimOutcome outcome) {
        return replicas.awaitReplication(
                        attempt.home(), attempt.claim().claimant().holdName(), orderId)
                ? outcome
                : new Refused(Problem.unavailable("Redis's replicas have not confirmed the claim."));
    }

    private Optional<SaleSnapshot> snapshotOf(SaleRef sale) {
        return feed.read(sale.lane(), SaleSnapshot.nameOf(sale.id()), SaleSnapshot.class);
    }

    Refused notOpen(SaleRef sale) {
        boolean ended = snapshotOf(sale)
                .filter(snapshot -> snapshot.stateAt(clock.millis(), false) == SaleState.ENDED)
                .isPresent();
        return ended ? Refused.with(ErrorCode.ENDED) : Refused.forNow("The sale's stock is being loaded.");
    }
}
