package dev.seckill.selling.claim;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import com.google.common.base.Suppliers;
import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.seckill.common.claim.Claim;
import dev.seckill.common.claim.ClaimOutcome;
import dev.seckill.common.claim.ClaimOutcome.Refused;
import dev.seckill.common.claim.Intent;
import dev.seckill.common.id.Claimant;
import dev.seckill.common.id.OrderId;
import dev.seckill.common.id.SaleRef;
import dev.seckill.common.ledger.Waiter;
import dev.seckill.common.loop.Trouble;
import dev.seckill.common.problem.Code;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.problem.StoreUnavailable;
import dev.seckill.selling.queue.Backlog;
import dev.seckill.selling.redis.Redis;
import dev.seckill.selling.redis.Replicas;
import dev.seckill.selling.stock.Buckets;
import dev.seckill.selling.stock.Moves;
import dev.seckill.selling.stock.Stirrings;
import dev.seckill.selling.stock.Stock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.springframework.stereotype.Component;

/** Takes claims and entries to buyers' home buckets. A bucket that is short of units borrows from the others. */
@Component
public class ClaimStock {
    private static final int BACK_OFF_MILLIS_MAX = 64;

    private final Redis redis;
    private final Buckets buckets;
    private final Moves moves;
    private final Backlog backlog;
    private final Replicas replicas;
    private final Verdicts verdicts;
    private final Stirrings stirrings;
    private final Trouble trouble = new Trouble("A claim");

    ClaimStock(
            Redis redis,
            Buckets buckets,
            Moves moves,
            Backlog backlog,
            Replicas replicas,
            Verdicts verdicts,
            Stirrings stirrings) {
        this.redis = redis;
        this.buckets = buckets;
        this.moves = moves;
        this.backlog = backlog;
        this.replicas = replicas;
        this.verdicts = verdicts;
        this.stirrings = stirrings;
    }

    List<ClaimOutcome> claim(SaleRef sale, Intent intent, List<Claim> claims) {
        Instant start = Instant.now();
        return attempt(
                sale,
                claims.stream()
                        .map(claim -> Attempt.of(
                                sale, intent, claim, OrderId.next(sale, start).value(), start))
                        .toList());
    }

    /** For buyers whose turn it was at that time. A claim that is much later wins nothing. */
    public List<ClaimOutcome> claimFor(SaleRef sale, List<Waiter> waiters, Instant turn) {
        return attempt(
                sale,
                waiters.stream()
                        .map(waiter -> Attempt.of(
                                sale,
                                Intent.TURN,
                                new Claim(new Claimant(waiter.buyerId(), ""), waiter.quantity(), waiter.reference()),
                                waiter.orderId(),
                                turn))
                        .toList());
    }

    /** All go to Redis, in one call for each home bucket, before any answer is awaited. */
    private List<ClaimOutcome> attempt(SaleRef sale, List<Attempt> attempts) {
        // At the moment of selling out, a whole batch is short at once. One reading of the stock answers them all.
        Supplier<CompletableFuture<Stock>> sharedReading = Suppliers.memoize(() -> aside(() -> buckets.read(sale)));
        long room = backlog.roomFor(sale);
        Map<String, CompletableFuture<ClaimOutcome>> outcomes = new HashMap<>();
        for (List<Attempt> neighbours : attempts.stream()
                .collect(groupingBy(attempt -> attempt.home().stock()))
                .values()) {
            CompletableFuture<List<String>> replies = send(neighbours, room);
            room -= neighbours.size();
            IntStream.range(0, neighbours.size())
                    .forEach(i -> outcomes.put(
                            neighbours.get(i).orderId(),
                            replies.thenCompose(all -> settle(neighbours.get(i), all.get(i), sharedReading))
                                    .exceptionally(this::unknown)));
        }
        List<ClaimOutcome> settled = attempts.stream()
                .map(attempt -> requireNonNull(outcomes.get(attempt.orderId())).join())
                .toList();
        stirrings.stir(sale);
        return settled;
    }

    private CompletableFuture<ClaimOutcome> settle(
            Attempt attempt, String reply, Supplier<CompletableFuture<Stock>> reading) {
        if ((reply.equals("GRANTED") || reply.equals("ENTERED")) && !replicas.areAwaited()) {
            return CompletableFuture.completedFuture(verdicts.of(attempt, reply).orElseThrow());
        }
        return aside(() -> verdicts.of(attempt, reply)
                .orElseGet(() -> attempt.intent() == Intent.ENTRY
                        ? beginLine(attempt, reading.get().join())
                        : borrow(attempt, reading.get().join())));
    }

    /** Every bucket learns that somebody waits before the first of them is told so. */
    private ClaimOutcome beginLine(Attempt attempt, Stock stock) {
        if (!stock.isOpen()) {
            return verdicts.notOpen(attempt.sale());
        }
        if (!stock.anyoneWaits() && stock.left() >= attempt.claim().quantity() && !verdicts.isDraw(attempt.sale())) {
            return new Refused(Problem.of(Code.WRONG_STATE, "The sale has not sold out, so claim instead."));
        }
        buckets.setAnyoneWaits(attempt.sale(), true);
        return tryAgain(attempt).orElseGet(() -> Refused.forNow("The line was empty just now."));
    }

    private ClaimOutcome borrow(Attempt attempt, Stock firstReading) {
        Stock stock = firstReading;
        int quantity = attempt.claim().quantity();
        for (int backOff = 1; attempt.mayStillBorrow(); backOff = Math.min(2 * backOff, BACK_OFF_MILLIS_MAX)) {
            if (!stock.isOpen()) {
                return verdicts.notOpen(attempt.sale());
            }
            int left = stock.left();
            if (left < quantity) {
                // One more try, because the last unit may have gone to another claim of this same buyer.
                return tryAgain(attempt).orElseGet(() -> tooFew(left));
            }
            moves.gather(stock, attempt.sale().homeBucket(attempt.claim().buyerId()), quantity);
            Optional<ClaimOutcome> outcome = tryAgain(attempt);
            if (outcome.isPresent()) {
                return outcome.get();
            }
            // At random, or borrowers could pull the same units back and forth in step.
            Uninterruptibles.sleepUninterruptibly(
                    Duration.ofMillis(ThreadLocalRandom.current().nextInt(backOff)));
            stock = buckets.read(attempt.sale());
        }
        return Refused.forNow("Other buyers are reaching for the same units.");
    }

    private Optional<ClaimOutcome> tryAgain(Attempt attempt) {
        return verdicts.of(
                attempt,
                redis.await(send(List.of(attempt), backlog.roomFor(attempt.sale())))
                        .getFirst());
    }

    private CompletableFuture<List<String>> send(List<Attempt> attempts, long backlogRoom) {
        return redis.send(
                attempts.getFirst().script(),
                attempts.getFirst().scriptKeys(),
                Attempt.scriptArguments(attempts, backlogRoom));
    }

    private Refused unknown(Throwable failure) {
        var outage = new StoreUnavailable("Redis", failure);
        // A bug gets the same 503, but keeps its stack trace.
        trouble.report(Throwables.getRootCause(failure) instanceof IllegalStateException bug ? bug : outage);
        return new Refused(outage.problem());
    }

    private static Refused tooFew(int left) {
        return left == 0
                ? Refused.with(Code.SOLD_OUT)
                : new Refused(Problem.of(Code.NOT_ENOUGH_STOCK, "Units left: " + left + "."));
    }

    /** Off the connection's own thread, which must never wait. */
    private static <T> CompletableFuture<T> aside(Supplier<T> work) {
        return CompletableFuture.supplyAsync(work, Thread::startVirtualThread);
    }
}
