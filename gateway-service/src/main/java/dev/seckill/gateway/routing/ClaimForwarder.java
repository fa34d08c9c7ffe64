package dev.seckill.gateway.routing;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.seckill.common.claim.Claim;
import dev.seckill.common.claim.ClaimIntent;
import dev.seckill.common.claim.ClaimOutcome;
import dev.seckill.common.claim.ClaimOutcome.Granted;
import dev.seckill.common.claim.ClaimOutcome.Refused;
import dev.seckill.common.claim.EntryStatus;
import dev.seckill.common.json.Json;
import dev.seckill.common.problem.ErrorCode;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.problem.StoreUnavailableException;
import dev.seckill.common.redis.FunnelOutcome;
import dev.seckill.common.scheduling.FailureLogger;
import dev.seckill.common.trace.Tracing;
import dev.seckill.gateway.filter.CampaignLimitCache;
import dev.seckill.gateway.filter.ClaimContext;
import dev.seckill.gateway.filter.ClaimOutcomeCache;
import dev.seckill.gateway.filter.RateLimitFilter;
import dev.seckill.gateway.http.ClientRequest;
import dev.seckill.gateway.http.Reply;
import dev.seckill.gateway.limit.ClaimCircuitBreaker;
import dev.seckill.gateway.metrics.ReplyMetrics;
import io.opentelemetry.api.trace.Span;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.LongAdder;
import org.springframework.cloud.gateway.filter.GatewayFilter;
import org.springframework.cloud.gateway.filter.GatewayFilterChain;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

/** Ends the claim route. It sends a claim that has passed every filter to the seckill service, and remembers the answer. */
@Component
public class ClaimForwarder implements GatewayFilter {

    /** The refusals that a buyer's own request causes, and that would come again if it were repeated. */
    private static final Set<ErrorCode> MISTAKES =
            Set.of(ErrorCode.INVALID_REQUEST, ErrorCode.NOT_ENOUGH_STOCK, ErrorCode.PRICE_CHANGED);

    private final ClaimCircuitBreaker breaker;
    private final ClaimBatchSender batches;
    private final ClaimOutcomeCache outcomes;
    private final CampaignLimitCache campaignLimits;
    private final ReplyMetrics metrics;
    private final Tracing tracing;
    private final LongAdder forwarded = new LongAdder();
    private final FailureLogger failures = new FailureLogger("Forwarding claims");

    private record Queued(String orderId, String status) {}

    ClaimForwarder(
            ClaimCircuitBreaker breaker,
            ClaimBatchSender batches,
            ClaimOutcomeCache outcomes,
            CampaignLimitCache campaignLimits,
            ReplyMetrics metrics,
            Tracing tracing) {
        this.breaker = breaker;
        this.batches = batches;
        this.outcomes = outcomes;
        this.campaignLimits = campaignLimits;
        this.metrics = metrics;
        this.tracing = tracing;
    }

    @Override
    public Mono<Void> filter(ServerWebExchange exchange, GatewayFilterChain chain) {
        return Mono.fromFuture(forward(ClaimContext.of(exchange), ClientRequest.of(exchange)), true)
                .flatMap(reply -> reply.writeTo(exchange.getResponse()));
    }

    /**
     * Reads the body and forwards the claim. The body is read only here, so that a refused claim does not incur that
     * cost. The future fails only if the body is invalid.
     */
    public CompletableFuture<Reply> forward(ClaimContext context, ClientRequest request) {
        return request.body()
                .get()
                .thenApply(body -> Claim.from(context.claimant(), context.earlyScope(), body))
                .whenComplete((claim, failure) -> {
                    if (failure != null) {
                        outcomes.rememberMistake(context);
                        context.sale().count(FunnelOutcome.INVALID);
                    }
                })
                .thenCompose(claim -> sendTimed(context, claim));
    }

    /** The number of claims that the seckill service has answered since this gateway started, in both lanes. */
    public long forwarded() {
        return forwarded.sum();
    }

    private CompletableFuture<Reply> sendTimed(ClaimContext context, Claim claim) {
        long start = System.nanoTime();
        Span span = tracing.sample(
                        context.intent() == ClaimIntent.ENTRY
                                ? "POST /api/v1/sales/{id}/entry"
                                : "POST /api/v1/sales/{id}/claims",
                        context.lane(),
                        context.headers().get(Tracing.HEADER))
                .setAttribute(Tracing.SALE_ID, context.saleId());
        return send(context, claim.tracedBy(span), span).whenComplete((reply, never) -> {
            metrics.observe(context.lane(), "claims", reply.status(), start);
            context.sale().countReplyTime(NANOSECONDS.toMillis(System.nanoTime() - start));
        });
    }

    private CompletableFuture<Reply> send(ClaimContext context, Claim claim, Span span) {
        return breaker.call(context.lane(), () -> batches.add(context.sale().ref(), context.intent(), claim))
                .map(call -> call.thenApply(outcome -> {
                            Reply reply = replyTo(context, outcome);
                            if (!(outcome instanceof Refused)) {
                                Tracing.endUnlessRefused(span, reply.status());
                            }
                            return reply;
                        })
                        .exceptionally(failure -> {
                            var outage = new StoreUnavailableException("The seckill service", failure);
                            failures.report(outage);
                            context.sale().count(FunnelOutcome.FAILED);
                            Tracing.endUnlessRefused(
                                    span, outage.problem().code().status());
                            return Reply.of(outage.problem());
                        }))
                .orElseGet(() -> completedFuture(context.refuse(RateLimitFilter.BUSY)));
    }

    private Reply replyTo(ClaimContext context, ClaimOutcome outcome) {
        forwarded.increment();
        return switch (outcome) {
            case Granted(String orderId) -> {
                outcomes.forgetMistake(context);
                outcomes.rememberHolder(context, orderId);
                context.sale().count(FunnelOutcome.ACCEPTED);
                yield new Reply(
                        202,
                        Map.of("Content-Type", "application/json", "Location", "/api/v1/orders/" + orderId),
                        Json.bytes(new Queued(orderId, "QUEUED")));
            }
            case ClaimOutcome.Entered(String orderId) -> {
                outcomes.rememberEntrant(context);
                context.sale().count(FunnelOutcome.ENTERED);
                yield new Reply(
                        202,
                        Map.of("Content-Type", "application/json"),
                        Json.bytes(orderId == null ? EntryStatus.waiting(null, 1) : EntryStatus.won(orderId)));
            }
            case Refused(Problem problem) -> {
                if (problem.extensions().get("orderId") instanceof String orderId) {
                    outcomes.rememberHolder(context, orderId);
                } else if (problem.code() == ErrorCode.SOLD_OUT) {
                    outcomes.rememberSoldOut(context);
                } else if (problem.code() == ErrorCode.LIMIT_REACHED) {
                    campaignLimits.remember(context, problem);
                    outcomes.rememberMistake(context);
                } else if (MISTAKES.contains(problem.code())) {
                    outcomes.rememberMistake(context);
                }
                context.sale()
                        .count(
                                switch (problem.code()) {
                                    case INVALID_REQUEST -> FunnelOutcome.INVALID;
                                    case UNAVAILABLE, INTERNAL_ERROR -> FunnelOutcome.FAILED;
                                    default -> FunnelOutcome.REFUSED;
                                });
                yield Reply.of(problem);
            }
        };
    }
}
