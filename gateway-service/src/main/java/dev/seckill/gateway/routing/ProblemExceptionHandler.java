package dev.seckill.gateway.routing;

import dev.seckill.common.problem.ErrorCode;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.problem.ProblemException;
import dev.seckill.common.problem.StoreUnavailableException;
import dev.seckill.common.scheduling.FailureLogger;
import dev.seckill.gateway.http.Reply;
import org.springframework.boot.webflux.error.ErrorWebExceptionHandler;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.http.server.reactive.ServerHttpResponse;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ResponseStatusException;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

/** Answers with a problem when a request is refused on its way to a service, or the service does not answer. */
@Component
@Order(Ordered.HIGHEST_PRECEDENCE)
class ProblemExceptionHandler implements ErrorWebExceptionHandler {
    private final FailureLogger failures = new FailureLogger("Routing");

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
                e.getStatusCode().value() == 404
                        ? Problem.of(ErrorCode.NOT_FOUND, "There is no such route.")
                        : Problem.of(ErrorCode.INVALID_REQUEST);
            default -> {
                var outage = new StoreUnavailableException("The service", failure);
                failures.report(outage);
                yield outage.problem();
            }
        };
        response.getHeaders().clear();
        return Reply.of(problem).writeTo(response);
    }
}
