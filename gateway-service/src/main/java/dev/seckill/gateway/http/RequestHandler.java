package dev.seckill.gateway.http;

import dev.seckill.common.problem.ProblemException;
import java.util.concurrent.CompletableFuture;
import org.springframework.cloud.gateway.filter.GatewayFilter;
import org.springframework.cloud.gateway.filter.GatewayFilterChain;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

/** Answers one kind of request without proxying it. It can end a gateway route, and the fast path can call it directly. */
public interface RequestHandler extends GatewayFilter {
    boolean matches(ClientRequest request);

    /** Runs on an event loop, so it must not block. It may throw, or fail with, a {@link ProblemException}. */
    CompletableFuture<Reply> handle(ClientRequest request);

    @Override
    default Mono<Void> filter(ServerWebExchange exchange, GatewayFilterChain chain) {
        return Mono.fromFuture(handle(ClientRequest.of(exchange)), true)
                .flatMap(reply -> reply.writeTo(exchange.getResponse()));
    }
}
