package dev.seckill.gateway.routing;

import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.seckill.common.caller.Caller;
import dev.seckill.common.caller.CallerHeaderCodec;
import dev.seckill.common.id.Lane;
import dev.seckill.common.problem.ErrorCode;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.request.BodyLimits;
import dev.seckill.gateway.auth.Identity;
import dev.seckill.gateway.auth.ShadowProperties;
import dev.seckill.gateway.auth.TokenVerifiers;
import dev.seckill.gateway.http.ClientRequest;
import dev.seckill.gateway.limit.BuyerRateLimiter;
import dev.seckill.gateway.metrics.ReplyMetrics;
import dev.seckill.gateway.order.PaymentNoticeHandler;
import java.time.Clock;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import org.springframework.cloud.gateway.filter.GatewayFilter;
import org.springframework.cloud.gateway.filter.GatewayFilterChain;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpMethod;
import org.springframework.http.HttpStatusCode;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.http.server.reactive.ServerHttpRequestDecorator;
import org.springframework.http.server.reactive.ServerHttpResponse;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

/** Authenticates the caller of a proxied route, and replaces the client's headers with the signed one that the services trust. */
@Component
class CallerHeaderFilter implements GatewayFilter {
    /** The name of the exchange's attribute that holds the {@link Caller}. */
    static final String CALLER = Caller.class.getName();

    /** Accepts only the canonical form of a path, so that the gateway and a service cannot interpret it differently. */
    private static final Pattern PLAIN_PATH = Pattern.compile("(?:/[\\w-][\\w.-]*+)++");

    /**
     * Only these client headers are forwarded. All others are dropped, including Connection and the internal caller
     * header.
     */
    private static final List<String> PASSED_ON = List.of(
            "Content-Length",
            "Idempotency-Key",
            "If-Match",
            "Stripe-Signature",
            "Wechatpay-Nonce",
            "Wechatpay-Serial",
            "Wechatpay-Signature",
            "Wechatpay-Signature-Type",
            "Wechatpay-Timestamp");

    private static final Pattern ENTRY = Pattern.compile("/api/v1/sales/[^/]+/entry");
    private static final String REDEMPTIONS = "/api/v1/admin/redemptions";

    private final ShadowProperties shadow;
    private final TokenVerifiers tokens;
    private final CallerHeaderCodec callerHeaders;
    private final ReplyMetrics replies;
    private final BuyerRateLimiter buyerLimit;
    private final Clock clock;

    CallerHeaderFilter(
            ShadowProperties shadow,
            TokenVerifiers tokens,
            CallerHeaderCodec callerHeaders,
            ReplyMetrics replies,
            BuyerRateLimiter buyerLimit,
            Clock clock) {
        this.buyerLimit = buyerLimit;
        this.replies = replies;
        this.shadow = shadow;
        this.tokens = tokens;
        this.callerHeaders = callerHeaders;
        this.clock = clock;
    }

    @Override
    public Mono<Void> filter(ServerWebExchange exchange, GatewayFilterChain chain) {
        return Mono.fromFuture(callerOf(exchange), true).flatMap(caller -> passOn(exchange, caller, chain));
    }

    private Mono<Void> passOn(ServerWebExchange exchange, Caller caller, GatewayFilterChain chain) {
        ServerHttpRequest request = exchange.getRequest();
        int bytesMax = BodyLimits.bytesMax(request.getURI().getRawPath());
        if (request.getHeaders().getContentLength() > bytesMax) {
            throw Problem.tooLarge(bytesMax).toException();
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
        headers.set(CallerHeaderCodec.HEADER, callerHeaders.sign(caller, clock.instant()));
        exchange.getAttributes().put(CALLER, caller);
        return chain.filter(exchange.mutate()
                .request(new ServerHttpRequestDecorator(request) {
                    @Override
                    public HttpHeaders getHeaders() {
                        return headers;
                    }
                })
                .build());
    }

    private CompletableFuture<Caller> callerOf(ServerWebExchange exchange) {
        String path = exchange.getRequest().getURI().getRawPath();
        var headers = ClientRequest.of(exchange).headers();
        Lane lane = shadow.laneOf(headers);
        if (PLAIN_PATH.matcher(path).matches()) {
            if (path.startsWith("/api/v1/admin/")) {
                return tokens.operators(lane).check(headers).orProblem().thenApply(identity -> {
                    requireScope(identity, exchange.getRequest().getMethod(), path);
                    return identity.as(Caller.Kind.OPERATOR, lane);
                });
            }
            if ((path + "/").startsWith("/api/v1/orders/")
                    || ENTRY.matcher(path).matches()) {
                return tokens.buyers(lane).check(headers).orProblem().thenApply(identity -> {
                    buyerLimit.acquire(lane, identity.subject());
                    // A buyer's scopes are dropped, because the services do not need them and they might not fit in a
                    // header.
                    return new Caller(Caller.Kind.BUYER, lane, identity.subject(), Set.of());
                });
            }
            if (path.equals(PaymentNoticeHandler.PATH) || BodyLimits.isProviderNotice(path)) {
                return completedFuture(Caller.anonymous(Caller.Kind.PAYMENTS, lane));
            }
        }
        throw Problem.of(ErrorCode.NOT_FOUND, "There is no such route.").toException();
    }

    private static void requireScope(Identity identity, HttpMethod method, String path) {
        List<String> enough = method.equals(HttpMethod.GET) || method.equals(HttpMethod.HEAD)
                ? List.of(Caller.ADMIN_SCOPE, Caller.READ_SCOPE)
                : path.equals(REDEMPTIONS)
                        ? List.of(Caller.ADMIN_SCOPE, Caller.REDEEM_SCOPE)
                        : List.of(Caller.ADMIN_SCOPE);
        if (Collections.disjoint(identity.scopes(), enough)) {
            throw Problem.of(ErrorCode.FORBIDDEN, "The token's scope must hold " + String.join(" or ", enough) + ".")
                    .toException();
        }
    }
}
