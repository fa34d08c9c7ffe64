package dev.seckill.gateway.claim;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.seckill.common.claim.Claim;
import dev.seckill.common.claim.ClaimOutcome;
import dev.seckill.common.claim.ClaimOutcome.Granted;
import dev.seckill.common.claim.ClaimOutcome.Refused;
import dev.seckill.common.claim.Standing;
import dev.seckill.common.json.Json;
import dev.seckill.common.loop.Trouble;
import dev.seckill.common.problem.Code;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.problem.StoreUnavailable;
import dev.seckill.common.redis.Outcome;
import dev.seckill.gateway.admission.BuyerLayer;
import dev.seckill.gateway.admission.RouteGuard;
import dev.seckill.gateway.admission.Verdict;
import dev.seckill.gateway.funnel.Replies;
import dev.seckill.gateway.reply.Reply;
import dev.seckill.gateway.sale.KnownSale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.LongAdder;
import org.springframework.stereotype.Component;

/** Takes an admitted claim to the seckill service, and learns from the answer. */
@Component
public class ForwardClaim {
    private static final Reply NO_ANSWER = Reply.of(Problem.unavailable("The seckill service is not answering."));

    private final RouteGuard guard;
    private final ClaimBatches batches;
    private final BuyerLayer buyers;
    private final Replies replies;
    private final LongAdder forwarded = new LongAdder();
    private final Trouble trouble = new Trouble("Forwarding claims");

    private record Queued(String orderId, String status) {}

    ForwardClaim(RouteGuard guard, ClaimBatches batches, BuyerLayer buyers, Replies replies) {
        this.replies = replies;
        this.guard = guard;
        this.batches = batches;
        this.buyers = buyers;
    }

    /** The future never fails. */
    public CompletableFuture<Reply> forward(Verdict.Admitted admitted, Claim claim) {
        long start = System.nanoTime();
        return send(admitted, claim).whenComplete((reply, never) -> {
            replies.observe(admitted.sale().ref().lane(), "claims", reply.status(), start);
            admitted.sale().countReplyTime(NANOSECONDS.toMillis(System.nanoTime() - start));
        });
    }

    private CompletableFuture<Reply> send(Verdict.Admitted admitted, Claim claim) {
        KnownSale sale = admitted.sale();
        return guard.call(
                        sale.ref().lane(),
                        () -> batches.add(new ClaimBatches.Target(sale.ref(), admitted.intent()), claim))
                .map(outcome -> outcome.thenApply(answer -> learn(admitted, answer))
                        .exceptionally(failure -> {
                            trouble.report(new StoreUnavailable("The seckill service", failure));
                            sale.count(Outcome.FAILED);
                            return NO_ANSWER;
                        }))
                .orElseGet(() -> {
                    sale.count(RouteGuard.BUSY.outcome());
                    return CompletableFuture.completedFuture(RouteGuard.BUSY.reply());
                });
    }

    /** Since this gateway started, in both lanes. */
    public long forwarded() {
        return forwarded.sum();
    }

    private Reply learn(Verdict.Admitted admitted, ClaimOutcome outcome) {
        forwarded.increment();
        return switch (outcome) {
            case Granted(String orderId) -> {
                buyers.rememberHolder(admitted, orderId);
                admitted.sale().count(Outcome.ACCEPTED);
                yield new Reply(
                        202,
                        Map.of("Content-Type", "application/json", "Location", "/api/v1/orders/" + orderId),
                        Json.bytes(new Queued(orderId, "QUEUED")));
            }
            case ClaimOutcome.Entered(String orderId) -> {
                buyers.rememberEntrant(admitted);
                admitted.sale().count(Outcome.ENTERED);
                yield new Reply(
                        202,
                        Map.of("Content-Type", "application/json"),
                        Json.bytes(orderId == null ? Standing.waiting(null, 1) : Standing.won(orderId)));
            }
            case Refused(Problem problem) -> {
                if (problem.extensions().get("orderId") instanceof String orderId) {
                    buyers.rememberHolder(admitted, orderId);
                } else if (problem.code() == Code.SOLD_OUT) {
                    buyers.rememberSoldOut(admitted);
                }
                admitted.sale()
                        .count(
                                switch (problem.code()) {
                                    case INVALID_REQUEST -> Outcome.INVALID;
                                    case UNAVAILABLE -> Outcome.FAILED;
                                    default -> Outcome.REFUSED;
                                });
                yield Reply.of(problem);
            }
        };
    }
}
