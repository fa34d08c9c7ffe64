package dev.seckill.selling.claim;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.seckill.common.claim.Claim;
import dev.seckill.common.claim.ClaimIntent;
import dev.seckill.common.claim.ClaimOutcome;
import dev.seckill.common.claim.ClaimOutcome.Refused;
import dev.seckill.common.id.Claimant;
import dev.seckill.common.id.OrderId;
import dev.seckill.common.id.SaleRef;
import dev.seckill.common.ledger.WaitingEntry;
import dev.seckill.common.problem.ErrorCode;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.problem.StoreUnavailableException;
import dev.seckill.common.scheduling.FailureLogger;
import dev.seckill.common.trace.TracedBatch;
import dev.seckill.common.trace.Tracing;
import dev.seckill.selling.redis.RedisClock;
import dev.seckill.selling.redis.RedisExecutor;
import dev.seckill.selling.redis.ReplicationWaiter;
import dev.seckill.selling.relay.BacklogTracker;
import dev.seckill.selling.stock.ActiveSaleTracker;
import dev.seckill.selling.stock.BucketRepository;
import dev.seckill.selling.stock.Stock;
import dev.seckill.selling.stock.StockTransferService;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanKind;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.springframework.stereotype.Service;

/** Sends claims and entries to the buyers' home buckets. A bucket that is short of units borrows from the others. */
@Service
public class ClaimService {
    private static final int BACK_OFF_MILLIS_MAX = 64;

    private final RedisExecutor redis;
    private final BucketRepository buckets;
    private final StockTransferService transfers;
    private final BacklogTracker backlog;
    private final ReplicationWaiter replicas;
    private final ClaimReplyDecoder decoder;
    private final ActiveSaleTracker activeSales;
    private final Clock clock;
    private final RedisClock redisClock;
    private final Tracing tracing;
    private final FailureLogger failures = new FailureLogger("A claim");

    ClaimService(
            RedisExecutor redis,
            BucketRepository buckets,
            StockTransferService transfers,
            BacklogTracker backlog,
            ReplicationWaiter replicas,
            ClaimReplyDecoder decoder,
            ActiveSaleTracker activeSales,
            Clock clock,
            RedisClock redisClock,
            Tracing tracing) {
        this.redis = redis;
        this.buckets = buckets;
        this.transfers = transfers;
        this.backlog = backlog;
        this.replicas = replicas;
        this.decoder = decoder;
        this.activeSales = activeSales;
        this.clock = clock;
        this.redisClock = redisClock;
        this.tracing = tracing;
    }

    /** The claims that a gateway has forwarded for one sale. */
    record Batch(SaleRef sale, ClaimIntent intent, List<Claim> claims) {}

    /** Sends all the claims to Redis. The function waits for the outcomes of one of these very batches. */
    Function<Batch, List<ClaimOutcome>> start(List<Batch> batches) {
        Instant start = clock.instant();
        TracedBatch traced = tracing.batch("run the claim script", SpanKind.SERVER);
        Map<String, Span> spans = new HashMap<>();
        IdentityHashMap<Batch, List<ClaimAttempt>> attempts = new IdentityHashMap<>();
        batches.forEach(batch -> attempts.put(
                batch,
                batch.claims().stream()
                        .map(claim -> {
                            String orderId = OrderId.next(batch.sale(), start).value();
                            Span span = traced.add(claim.trace());
                            if (span.isRecording()) {
                                spans.put(orderId, span.setAttribute(Tracing.ORDER_ID, orderId));
                            }
                            return ClaimAttempt.of(batch.sale(), batch.intent(), claim.tracedBy(span), orderId, start);
                        })
                        .toList()));
        Map<String, CompletableFuture<ClaimOutcome>> outcomes = sendAll(batches.stream()
                .flatMap(batch -> requireNonNull(attempts.get(batch)).stream())
                .toList());
        if (!spans.isEmpty()) {
            endWhenDecided(traced, spans, outcomes);
        }
        return batch -> await(batch.sale(), requireNonNull(attempts.get(batch)), outcomes);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // No outcome fails, and no claim waits for its span.
    private static void endWhenDecided(
            TracedBatch traced, Map<String, Span> spans, Map<String, CompletableFuture<ClaimOutcome>> outcomes) {
        CompletableFuture.allOf(spans.keySet().stream().map(outcomes::get).toArray(CompletableFuture[]::new))
                .thenRun(() -> {
                    spans.forEach((orderId, span) -> {
                        if (requireNonNull(outcomes.get(orderId)).join() instanceof Refused) {
                            traced.drop(span);
                        }
                    });
                    traced.end();
                });
    }

    /**
     * Claims units for waiting buyers whose turn came at the given time. A claim that reaches Redis much later is
     * refused.
     */
    public List<ClaimOutcome> claimFor(SaleRef sale, List<WaitingEntry> waiters, Instant turn) {
        List<ClaimAttempt> attempts = waiters.stream()
                .map(waiter -> ClaimAttempt.of(
                        sale,
                        ClaimIntent.TURN,
                        new Claim(
                                new Claimant(waiter.buyerId(), ""),
                                waiter.quantity(),
                                waiter.reference(),
                                waiter.maxPrice(),
                                null),
                        waiter.orderId(),
                        turn))
                .toList();
        return await(sale, attempts, sendAll(attempts));
    }

    /** Sends the attempts to Redis in as few calls as their buckets allow, and returns their outcomes by order id. */
    private Map<String, CompletableFuture<ClaimOutcome>> sendAll(List<ClaimAttempt> attempts) {
        // When a sale sells out, a whole batch runs short at once, so its claims share one read of the stock.
        Map<SaleRef, CompletableFuture<Stock>> readings = new ConcurrentHashMap<>();
        Map<Integer, Long> roomByDatabase = new HashMap<>();
        Map<String, CompletableFuture<ClaimOutcome>> outcomes = new HashMap<>();
        for (List<ClaimAttempt> together :
                attempts.stream().collect(groupingBy(ClaimAttempt::callKey)).values()) {
            SaleRef any = together.getFirst().sale();
            long room = roomByDatabase.computeIfAbsent(any.shard().database(), database -> backlog.roomFor(any));
            roomByDatabase.put(any.shard().database(), room - together.size());
            var call = ClaimScriptCall.of(together, room, redisClock);
            CompletableFuture<List<String>> replies = send(call);
            IntStream.range(0, together.size()).forEach(i -> {
                ClaimAttempt attempt = call.attempts().get(i);
                Supplier<CompletableFuture<Stock>> reading = () ->
                        readings.computeIfAbsent(attempt.sale(), sale -> onVirtualThread(() -> buckets.read(sale)));
                outcomes.put(
                        attempt.orderId(),
                        replies.thenCompose(all -> settle(attempt, all.get(i), reading))
                                .exceptionally(this::unknown));
            });
        }
        return outcomes;
    }

    private List<ClaimOutcome> await(
            SaleRef sale, List<ClaimAttempt> attempts, Map<String, CompletableFuture<ClaimOutcome>> outcomes) {
        List<ClaimOutcome> settled = attempts.stream()
                .map(attempt -> requireNonNull(outcomes.get(attempt.orderId())).join())
                .toList();
        if (settled.stream().anyMatch(ClaimService::isUrgent)) {
            activeSales.markUrgent(sale);
        } else {
            activeSales.markActive(sale);
        }
        return settled;
    }

    /**
     * Returns whether the outcome needs prompt background work: the gateways must learn that the sale has sold out, or
     * the reconciler that it may need a rebuild.
     */
    private static boolean isUrgent(ClaimOutcome outcome) {
        return outcome instanceof Refused(Problem why)
                && (why.code() == ErrorCode.SOLD_OUT || why.code() == ErrorCode.UNAVAILABLE);
    }

    private CompletableFuture<ClaimOutcome> settle(
            ClaimAttempt attempt, String reply, Supplier<CompletableFuture<Stock>> reading) {
        if ((reply.equals("GRANTED") || reply.equals("ENTERED")) && !replicas.areAwaited()) {
            return CompletableFuture.completedFuture(decoder.of(attempt, reply).orElseThrow());
        }
        return onVirtualThread(() -> decoder.of(attempt, reply)
                .orElseGet(() -> attempt.intent() == ClaimIntent.ENTRY
                        ? beginLine(attempt, reading.get().join())
                        : borrow(attempt, reading.get().join())));
    }

    /** Starts the line. Every bucket is marked as having waiting buyers before the first entry is confirmed. */
    private ClaimOutcome beginLine(ClaimAttempt attempt, Stock stock) {
        if (!stock.isOpen()) {
            return decoder.notOpen(attempt.sale());
        }
        if (!stock.anyoneWaits() && stock.left() >= attempt.claim().quantity() && !decoder.isDraw(attempt.sale())) {
            return new Refused(Problem.of(ErrorCode.WRONG_STATE, "The sale has not sold out, so claim instead."));
        }
        buckets.setAnyoneWaits(attempt.sale(), true);
        return tryAgain(attempt).orElseGet(() -> Refused.forNow("The line was empty just now."));
    }

    private ClaimOutcome borrow(ClaimAttempt attempt, Stock firstReading) {
        Stock stock = firstReading;
        int quantity = attempt.claim().quantity();
        for (int backOff = 1;
                attempt.mayStillBorrow(clock.instant());
                backOff = Math.min(2 * backOff, BACK_OFF_MILLIS_MAX)) {
            if (!stock.isOpen()) {
                return decoder.notOpen(attempt.sale());
            }
            int left = stock.left();
            if (left < quantity) {
                // Try once more, because the last unit may have gone to another claim of the same buyer.
                return tryAgain(attempt).orElseGet(() -> tooFew(left));
            }
            transfers.gather(stock, attempt.sale().homeBucket(attempt.claim().buyerId()), quantity);
            Optional<ClaimOutcome> outcome = tryAgain(attempt);
            if (outcome.isPresent()) {
                return outcome.get();
            }
            // The back-off is random, or competing borrowers could keep pulling the same units back and forth.
            Uninterruptibles.sleepUninterruptibly(
                    Duration.ofMillis(ThreadLocalRandom.current().nextInt(backOff)));
            stock = buckets.read(attempt.sale());
        }
        return Refused.forNow("Other buyers are reaching for the same units.");
    }

    private Optional<ClaimOutcome> tryAgain(ClaimAttempt attempt) {
        return decoder.of(
                attempt,
                redis.await(send(ClaimScriptCall.of(List.of(attempt), backlog.roomFor(attempt.sale()), redisClock)))
                        .getFirst());
    }

    private CompletableFuture<List<String>> send(ClaimScriptCall call) {
        return redis.send(call.script(), call.keys(), call.arguments());
    }

    private Refused unknown(Throwable failure) {
        var outage = new StoreUnavailableException("Redis", failure);
        failures.report(outage);
        return new Refused(outage.problem());
    }

    private static Refused tooFew(int left) {
        return left == 0
                ? Refused.with(ErrorCode.SOLD_OUT)
                : new Refused(Problem.of(ErrorCode.NOT_ENOUGH_STOCK, "Units left: " + left + "."));
    }

    /** Runs blocking work on a virtual thread, because the Redis connection's I/O thread must never block. */
    private static <T> CompletableFuture<T> onVirtualThread(Supplier<T> work) {
        return CompletableFuture.supplyAsync(work, Thread::startVirtualThread);
    }
}
