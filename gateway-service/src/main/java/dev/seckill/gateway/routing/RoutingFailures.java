package dev.seckill.gateway.routing;

import dev.seckill.common.loop.Trouble;
import dev.seckill.common.problem.Code;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.problem.ProblemException;
import dev.seckill.common.problem.StoreUnavailable;
import org.springframework.boot.webflux.error.ErrorWebExceptionHandler;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.http.HttpStatusCode;
import org.springframework.http.server.reactive.ServerHttpResponse;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ResponseStatusException;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

/** Answers with a problem when a request is refused on its way to a service, or the service does not answer. */
@Component
@Order(Ordered.HIGHEST_PRECEDENCE)
class RoutingFailures implements ErrorWebExceptionHandler {
    private final Trouble trouble = new Trouble("Routing");

    @Override
    public Mono<Void> handle(ServerWebExchange exchange, Throwable failure) {
        ServerHttpResponse response = exchange.getResponse();
        if (response.isCommitted()) {
            return Mono.error(failure);
        }
        Problem problem = switch (failure) {
            case ProblemException refused -> refused.problem();
            case ResponseStatusException e
            when e.getStatusCode().is4xxClientError() ->
                Problem.of(e.getStatusCode().value() == 404 ? Code.NOT_FOUND : Code.INVALID_REQUEST);
            default -> {
                var outage = new StoreUnavailable("The service", failure);
                trouble.report(outage);
                yield outage.problem();
            }
        };
        response.setStatusCode(HttpStatusCode.valueOf(problem.code().status()));
        response.getHeaders().clear();
        response.getHeaders().setAll(problem.headers());
        return response.writeWith(Mono.just(response.bufferFactory().wrap(problem.body())));
    }
}
