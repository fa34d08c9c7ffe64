package dev.seckill.gateway.http;

import dev.seckill.common.problem.ErrorCode;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.problem.ProblemException;
import io.netty.handler.codec.http.HttpHeaderNames;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.http.server.reactive.ServerHttpResponse;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ServerWebExchange;
import org.springframework.web.server.WebFilter;
import org.springframework.web.server.WebFilterChain;
import reactor.core.publisher.Mono;
import reactor.netty.http.server.HttpServerRequest;
import reactor.netty.http.server.HttpServerResponse;

/** Lets the pages of the listed origins call the API. It sets no cookies, so it allows no credentials. */
@Component
public class CorsPolicy implements WebFilter {
    private static final String EXPOSED = "Content-Disposition, ETag, Location, Retry-After";
    private static final Reply PREFLIGHT = new Reply(
            204,
            Map.of(
                    "Access-Control-Allow-Methods", "GET, POST, PATCH, DELETE",
                    "Access-Control-Allow-Headers",
                            "Authorization, Content-Type, Idempotency-Key, If-Match, If-None-Match, Prefer, X-Pressure-Test, X-Pressure-Test-Address, X-Seckill-Pass, traceparent",
                    // Browsers cache the preflight for as long as they allow. Otherwise each click would cost two
                    // requests.
                    "Access-Control-Max-Age", "86400"),
            new byte[0]);
    private static final Reply REFUSED =
            Reply.of(Problem.of(ErrorCode.FORBIDDEN, "This origin is not in seckill.cors.origins."));

    private final Set<String> origins;

    public CorsPolicy(CorsProperties properties) {
        this.origins = Set.copyOf(properties.origins());
    }

    public boolean isOn() {
        return !origins.isEmpty();
    }

    public Reply preflight(@Nullable String origin) {
        return allows(origin) ? PREFLIGHT : REFUSED;
    }

    public void addHeaders(@Nullable String origin, BiConsumer<String, String> reply) {
        if (isOn()) {
            // Replies to unlisted origins need this header too, or a cache could serve them to a listed origin.
            reply.accept("Vary", "Origin");
        }
        if (origin != null && allows(origin)) {
            reply.accept("Access-Control-Allow-Origin", origins.contains("*") ? "*" : origin);
            reply.accept("Access-Control-Expose-Headers", EXPOSED);
        }
    }

    /** Sends the reply, or the problem that ended the request, with the headers for the request's origin. */
    public Mono<Void> serve(HttpServerRequest request, HttpServerResponse response, Supplier<Mono<Reply>> reply) {
        addHeaders(request.requestHeaders().get(HttpHeaderNames.ORIGIN), response::addHeader);
        return Mono.defer(reply)
                .onErrorResume(ProblemException.class, refused -> Mono.just(Reply.of(refused.problem())))
                .flatMap(answer -> answer.sendTo(response));
    }

    @Override
    public Mono<Void> filter(ServerWebExchange exchange, WebFilterChain chain) {
        ServerHttpResponse response = exchange.getResponse();
        // The headers are added at the last moment, because an error reply replaces those that were set before it.
        response.beforeCommit(() -> Mono.fromRunnable(
                () -> addHeaders(exchange.getRequest().getHeaders().getOrigin(), response.getHeaders()::add)));
        return chain.filter(exchange);
    }

    private boolean allows(@Nullable String origin) {
        return origin != null && (origins.contains(origin) || origins.contains("*"));
    }
}
