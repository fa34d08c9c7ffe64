package dev.seckill.gateway.filter;

import org.springframework.cloud.gateway.filter.GatewayFilter;
import org.springframework.cloud.gateway.filter.GatewayFilterChain;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

/**
 * One check that a claim must pass. Every bean of this type is a filter of the claim route, in the order of its {@code @Order}
 * annotation, so a new check is one new class. The fast path runs the same list.
 */
public interface ClaimFilter extends GatewayFilter {
    /** Runs on an event loop, so it must not block. A check that needs I/O returns {@link Verdict.Pending}. */
    Verdict check(ClaimContext claim);

    @Override
    default Mono<Void> filter(ServerWebExchange exchange, GatewayFilterChain chain) {
        return act(check(ClaimContext.of(exchange)), exchange, chain);
    }

    private static Mono<Void> act(Verdict verdict, ServerWebExchange exchange, GatewayFilterChain chain) {
        return switch (verdict) {
            case Verdict.Pass pass -> chain.filter(exchange);
            case Verdict.Refusal refusal ->
                ClaimContext.of(exchange).refuse(refusal).writeTo(exchange.getResponse());
            case Verdict.Pending pending ->
                Mono.fromFuture(pending.later(), true).flatMap(decided -> act(decided, exchange, chain));
        };
    }
}
