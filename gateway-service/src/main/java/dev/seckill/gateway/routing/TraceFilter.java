package dev.seckill.gateway.routing;

import static java.util.Objects.requireNonNullElse;

import dev.seckill.common.caller.Caller;
import dev.seckill.common.trace.Tracing;
import dev.seckill.gateway.http.ClientRequest;
import io.opentelemetry.api.trace.Span;
import org.springframework.cloud.gateway.filter.GatewayFilter;
import org.springframework.cloud.gateway.filter.GatewayFilterChain;
import org.springframework.cloud.gateway.route.Route;
import org.springframework.cloud.gateway.support.ServerWebExchangeUtils;
import org.springframework.http.HttpMethod;
import org.springframework.http.HttpStatus;
import org.springframework.http.server.reactive.ServerHttpResponse;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

/** Samples the proxied requests that change something, such as a provider's notice or a refund. Reads are too many to be worth a trace. */
@Component
class TraceFilter implements GatewayFilter {

    private final Tracing tracing;

    TraceFilter(Tracing tracing) {
        this.tracing = tracing;
    }

    @Override
    public Mono<Void> filter(ServerWebExchange exchange, GatewayFilterChain chain) {
        HttpMethod method = exchange.getRequest().getMethod();
        if (method.equals(HttpMethod.GET) || method.equals(HttpMethod.HEAD)) {
            return chain.filter(exchange);
        }
        Route route = exchange.getRequiredAttribute(ServerWebExchangeUtils.GATEWAY_ROUTE_ATTR);
        Caller caller = exchange.getRequiredAttribute(CallerHeaderFilter.CALLER);
        Span span = tracing.sample(
                method + " " + route.getId(),
                caller.lane(),
                ClientRequest.of(exchange).headers().get(Tracing.HEADER));
        if (span.isRecording()) {
            exchange.getRequest().getHeaders().set(Tracing.HEADER, Tracing.traceparentOf(span));
            ServerHttpResponse response = exchange.getResponse();
            response.beforeCommit(() -> Mono.fromRunnable(() -> Tracing.endUnlessRefused(
                    span,
                    requireNonNullElse(response.getStatusCode(), HttpStatus.OK).value())));
        }
        return chain.filter(exchange);
    }
}
