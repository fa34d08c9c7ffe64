package dev.seckill.gateway.routing;

import dev.seckill.common.caller.Caller;
import dev.seckill.common.caller.CallerSeal;
import dev.seckill.common.id.Lane;
import dev.seckill.common.problem.Code;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.request.JsonBody;
import dev.seckill.gateway.identity.Identity;
import dev.seckill.gateway.identity.Keys;
import dev.seckill.gateway.identity.ShadowSettings;
import java.time.Instant;
import java.util.List;
import java.util.regex.Pattern;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpMethod;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.http.server.reactive.ServerHttpRequestDecorator;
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

    private static final String ADMIN_SCOPE = "seckill:admin";
    private static final String READ_SCOPE = "seckill:read";

    private final ShadowSettings shadow;
    private final Keys keys;
    private final CallerSeal seal;

    SealCaller(ShadowSettings shadow, Keys keys, CallerSeal seal) {
        this.shadow = shadow;
        this.keys = keys;
        this.seal = seal;
    }

    @Override
    public Mono<Void> filter(ServerWebExchange exchange, WebFilterChain chain) {
        ServerHttpRequest request = exchange.getRequest();
        Caller caller = callerOf(request);
        if (request.getHeaders().getContentLength() > JsonBody.BYTES_MAX) {
            throw Problem.tooLarge(JsonBody.BYTES_MAX).raise();
        }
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

    private Caller callerOf(ServerHttpRequest request) {
        String path = request.getURI().getRawPath();
        Lane lane = shadow.laneOf(request.getHeaders().getOrEmpty(ShadowSettings.HEADER));
        String authorization = request.getHeaders().getFirst(HttpHeaders.AUTHORIZATION);
        if (PLAIN_PATH.matcher(path).matches()) {
            if (path.startsWith("/api/v1/admin/")) {
                return operator(
                                keys.operators(lane)
                                        .check(authorization, System.currentTimeMillis())
                                        .orRaise(),
                                request.getMethod())
                        .as(Caller.Kind.OPERATOR, lane);
            }
            if ((path + "/").startsWith("/api/v1/orders/")) {
                return keys.buyers(lane)
                        .check(authorization, System.currentTimeMillis())
                        .orRaise()
                        .as(Caller.Kind.BUYER, lane);
            }
            if (path.equals("/api/v1/payments/webhook")) {
                return Caller.nameless(Caller.Kind.PAYMENTS, lane);
            }
        }
        throw Problem.of(Code.NOT_FOUND, "There is no such route.").raise();
    }

    private static Identity operator(Identity identity, HttpMethod method) {
        boolean reads = method.equals(HttpMethod.GET) || method.equals(HttpMethod.HEAD);
        if (identity.scopes().contains(ADMIN_SCOPE)
                || (reads && identity.scopes().contains(READ_SCOPE))) {
            return identity;
        }
        throw Problem.of(
                        Code.FORBIDDEN,
                        "The token's scope must hold " + ADMIN_SCOPE + (reads ? " or " + READ_SCOPE : "") + ".")
                .raise();
    }
}
