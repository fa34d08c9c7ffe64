package dev.seckill.gateway.routing;

import static java.util.Objects.requireNonNullElse;

import dev.seckill.common.caller.Caller;
import dev.seckill.common.caller.CallerSeal;
import dev.seckill.common.id.Lane;
import dev.seckill.common.problem.Code;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.request.Imports;
import dev.seckill.gateway.funnel.Replies;
import dev.seckill.gateway.identity.Identity;
import dev.seckill.gateway.identity.Keys;
import dev.seckill.gateway.identity.ShadowSettings;
import dev.seckill.gateway.reply.Cors;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpMethod;
import org.springframework.http.HttpStatusCode;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.http.server.reactive.ServerHttpRequestDecorator;
import org.springframework.http.server.reactive.ServerHttpResponse;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ServerWebExchange;
import org.springframework.web.server.WebFilter;
import org.springframework.web.server.WebFilterChain;
import reactor.core.publisher.Mono;

/** Finds who may call a routed path, and swaps the client's headers for the one that the services believe. */
@Component
class SealCaller implements WebFilter {
    /** One spelling for each route, so that the gateway and a service cannot read a path differently. */
    private static final Pattern PLAIN_PATH = Pattern.compile("(?:/[\\w-][\\w.-]*+)++");

    /** Only these go on. Whatever else a client sends, Connection and our own header included, stops here. */
    private static final List<String> PASSED_ON = List.of(
            "Content-Length", "Idempotency-Key", "If-Match", "webhook-id", "webhook-timestamp", "webhook-signature");

    private static final Pattern ENTRY = Pattern.compile("/api/v1/sales/[^/]+/entry");
    private static final String REDEMPTIONS = "/api/v1/admin/redemptions";

    private final ShadowSettings shadow;
    private final Keys keys;
    private final CallerSeal seal;
    private final Cors cors;
    private final Replies replies;

    SealCaller(ShadowSettings shadow, Keys keys, CallerSeal seal, Cors cors, Replies replies) {
        this.cors = cors;
        this.replies = replies;
        this.shadow = shadow;
        this.keys = keys;
        this.seal = seal;
    }

    @Override
    public Mono<Void> filter(ServerWebExchange exchange, WebFilterChain chain) {
        ServerHttpResponse response = exchange.getResponse();
        // At the last moment, because an error reply starts its headers afresh.
        response.beforeCommit(() -> Mono.fromRunnable(
                () -> cors.addHeaders(exchange.getRequest().getHeaders().getOrigin(), response.getHeaders()::add)));
        return callerOf(exchange.getRequest()).flatMap(caller -> passOn(exchange, caller, chain));
    }

    private Mono<Void> passOn(ServerWebExchange exchange, Caller caller, WebFilterChain chain) {
        ServerHttpRequest request = exchange.getRequest();
        int bytesMax = Imports.bodyBytesMax(request.getURI().getRawPath());
        if (request.getHeaders().getContentLength() > bytesMax) {
            throw Problem.tooLarge(bytesMax).raise();
        }
        long start = System.nanoTime();
        ServerHttpResponse response = exchange.getResponse();
        response.beforeCommit(() -> Mono.fromRunnable(() -> replies.observe(
                caller.lane(),
                caller.kind().name().toLowerCase(Locale.ROOT),
                requireNonNullElse(response.getStatusCode(), HttpStatusCode.valueOf(200))
                        .value(),
                start)));
        var headers = new HttpHeaders();
        PASSED_ON.forEach(name -> request.getHeaders().getOrEmpty(name).forEach(value -> headers.add(name, value)));
        headers.set(CallerSeal.HEADER, seal.seal(caller, Instant.now()));
        return chain.filter(exchange.mutate()
                .request(new ServerHttpRequestDecorator(request) {
                    @Override
                    public HttpHeaders getHeaders() {
                        return headers;
                    }
                })
                .build());
    }

    private Mono<Caller> callerOf(ServerHttpRequest request) {
        String path = request.getURI().getRawPath();
        Lane lane = shadow.laneOf(request.getHeaders().getOrEmpty(ShadowSettings.HEADER));
        String authorization = request.getHeaders().getFirst(HttpHeaders.AUTHORIZATION);
        if (PLAIN_PATH.matcher(path).matches()) {
            if (path.startsWith("/api/v1/admin/")) {
                return keys.operators(lane)
                        .check(authorization, System.currentTimeMillis())
                        .orProblem()
                        .map(identity ->
                                operator(identity, request.getMethod(), path).as(Caller.Kind.OPERATOR, lane));
            }
            if ((path + "/").startsWith("/api/v1/orders/")
                    || ENTRY.matcher(path).matches()) {
                return keys.buyers(lane)
                        .check(authorization, System.currentTimeMillis())
                        .orProblem()
                        // The services need none of a buyer's scopes, of which there may be more than a header holds.
                        .map(identity -> new Caller(Caller.Kind.BUYER, lane, identity.subject(), Set.of()));
            }
            if (path.equals("/api/v1/payments/webhook")) {
                return Mono.just(Caller.nameless(Caller.Kind.PAYMENTS, lane));
            }
        }
        throw Problem.of(Code.NOT_FOUND, "There is no such route.").raise();
    }

    private static Identity operator(Identity identity, HttpMethod method, String path) {
        List<String> enough = method.equals(HttpMethod.GET) || method.equals(HttpMethod.HEAD)
                ? List.of(Caller.ADMIN_SCOPE, Caller.READ_SCOPE)
                : path.equals(REDEMPTIONS)
                        ? List.of(Caller.ADMIN_SCOPE, Caller.REDEEM_SCOPE)
                        : List.of(Caller.ADMIN_SCOPE);
        if (Collections.disjoint(identity.scopes(), enough)) {
            throw Problem.of(Code.FORBIDDEN, "The token's scope must hold " + String.join(" or ", enough) + ".")
                    .raise();
        }
        return identity;
    }
}
