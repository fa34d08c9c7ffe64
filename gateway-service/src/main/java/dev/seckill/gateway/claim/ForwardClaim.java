package dev.seckill.gateway.claim;

import dev.seckill.common.caller.Caller;
import dev.seckill.common.id.SaleRef;
import dev.seckill.common.json.Json;
import dev.seckill.common.loop.Trouble;
import dev.seckill.common.problem.Code;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.problem.StoreUnavailable;
import dev.seckill.common.redis.Outcome;
import dev.seckill.gateway.admission.BuyerLayer;
import dev.seckill.gateway.admission.RouteGuard;
import dev.seckill.gateway.admission.Verdict;
import dev.seckill.gateway.reply.Reply;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Takes an admitted claim to the seckill service, and learns from the answer. */
@Component
public class ForwardClaim {
    private static final Reply NO_ANSWER = Reply.of(Problem.unavailable("The seckill service is not answering."));

    private final RouteGuard guard;
    private final SeckillServices services;
    private final BuyerLayer buyers;
    private final LongAdder forwarded = new LongAdder();
    private final Trouble trouble = new Trouble("Forwarding claims");

    private record Gist(@Nullable String code, @Nullable String orderId) {}

    ForwardClaim(RouteGuard guard, SeckillServices services, BuyerLayer buyers) {
        this.guard = guard;
        this.services = services;
        this.buyers = buyers;
    }

    /** The future never fails. */
    public CompletableFuture<Reply> forward(Verdict.Admitted claim, byte[] body) {
        SaleRef sale = claim.sale().ref();
        Caller buyer = claim.buyer().as(Caller.Kind.BUYER, sale.lane()).admitted(sale.id());
        return guard.call(sale.lane(), () -> services.claim(buyer, body))
                .map(answer -> answer.thenApply(answered -> learn(claim, answered))
                        .exceptionally(failure -> {
                            trouble.report(new StoreUnavailable("The seckill service", failure));
                            claim.sale().count(Outcome.FAILED);
                            return NO_ANSWER;
                        }))
                .orElseGet(() -> {
                    claim.sale().count(RouteGuard.BUSY.outcome());
                    return CompletableFuture.completedFuture(RouteGuard.BUSY.reply());
                });
    }

    /** Since this gateway started, in both lanes. */
    public long forwarded() {
        return forwarded.sum();
    }

    private Reply learn(Verdict.Admitted claim, SeckillServices.Answer answer) {
        forwarded.increment();
        Gist gist = Json.read(answer.body(), Gist.class);
        if (gist.orderId() != null) {
            buyers.rememberHolder(claim, gist.orderId());
        } else if (Code.SOLD_OUT.name().equals(gist.code())) {
            buyers.rememberSoldOut(claim);
        }
        claim.sale()
                .count(
                        switch (answer.status()) {
                            case 202 -> Outcome.ACCEPTED;
                            case 409 -> Outcome.REFUSED;
                            case 400, 413 -> Outcome.INVALID;
                            default -> Outcome.FAILED;
                        });
        return new Reply(answer.status(), answer.headers(), answer.body());
    }
}
