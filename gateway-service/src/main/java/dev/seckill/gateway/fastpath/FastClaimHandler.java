package dev.seckill.gateway.fastpath;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.seckill.gateway.filter.ClaimContext;
import dev.seckill.gateway.filter.ClaimContextFactory;
import dev.seckill.gateway.filter.ClaimFilter;
import dev.seckill.gateway.filter.Verdict;
import dev.seckill.gateway.http.ClaimPath;
import dev.seckill.gateway.http.ClientRequest;
import dev.seckill.gateway.http.Reply;
import dev.seckill.gateway.http.RequestHandler;
import dev.seckill.gateway.http.Uris;
import dev.seckill.gateway.routing.ClaimForwarder;
import io.netty.handler.codec.http.HttpMethod;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;

/** Runs the claim route's filters and its forwarder in a plain loop, without the route's reactive chain around them. */
@Component
@Order(Ordered.HIGHEST_PRECEDENCE) // Most requests are claims, so this handler is tried first.
class FastClaimHandler implements RequestHandler {
    private final ClaimContextFactory contexts;
    private final List<ClaimFilter> filters;
    private final ClaimForwarder forwarder;

    FastClaimHandler(ClaimContextFactory contexts, List<ClaimFilter> filters, ClaimForwarder forwarder) {
        this.contexts = contexts;
        this.filters = filters;
        this.forwarder = forwarder;
    }

    @Override
    public boolean matches(ClientRequest request) {
        return request.method().equals(HttpMethod.POST) && ClaimPath.of(Uris.pathOf(request.uri())) != null;
    }

    @Override
    public CompletableFuture<Reply> handle(ClientRequest request) {
        return proceed(Verdict.PASS, 0, contexts.create(request), request);
    }

    /** Acts on the latest verdict, and runs the filters from the given index on for as long as they pass the claim. */
    private CompletableFuture<Reply> proceed(Verdict latest, int index, ClaimContext claim, ClientRequest request) {
        Verdict verdict = latest;
        int next = index;
        while (verdict instanceof Verdict.Pass && next < filters.size()) {
            verdict = filters.get(next++).check(claim);
        }
        int resumeAt = next;
        return switch (verdict) {
            case Verdict.Pass pass -> forwarder.forward(claim, request);
            case Verdict.Refusal refusal -> completedFuture(claim.refuse(refusal));
            case Verdict.Pending pending ->
                pending.later().thenCompose(decided -> proceed(decided, resumeAt, claim, request));
        };
    }
}
