package dev.seckill.gateway.signin;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import dev.seckill.common.id.Lane;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.problem.ProblemException;
import dev.seckill.common.request.JsonBody;
import dev.seckill.gateway.address.ClientAddressResolver;
import dev.seckill.gateway.address.IpAddress;
import dev.seckill.gateway.auth.Login;
import dev.seckill.gateway.auth.LoginProperties;
import dev.seckill.gateway.auth.TokenVerifiers;
import dev.seckill.gateway.http.OutboundCalls;
import dev.seckill.gateway.http.Reply;
import dev.seckill.gateway.http.RequestBodyReader;
import dev.seckill.gateway.limit.BuyerRateLimiter;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import java.net.InetSocketAddress;
import java.time.Clock;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.springframework.boot.reactor.netty.NettyRouteProvider;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;
import reactor.netty.Connection;
import reactor.netty.http.server.HttpServerRequest;
import reactor.netty.http.server.HttpServerRoutes;

/** Serves the steps of OpenID Connect for the storefront and the console. They are for those pages alone, and are no part of the API. */
@Component
class SignInRoutes implements NettyRouteProvider {

    private static final int CALLS_MAX = 128;

    /** The login decides how long its refresh token works, so this only has to be longer. */
    private static final Duration BUYERS_COOKIE = Duration.ofDays(90);

    private static final Duration UNTIL_THE_BROWSER_CLOSES = Duration.ofSeconds(-1);

    private final Map<String, SignInHandler> handlers = new HashMap<>();
    private final ClientAddressResolver addresses;
    private final BuyerRateLimiter limiter;
    private final Meter.MeterProvider<Counter> steps;

    SignInRoutes(
            OidcProperties oidc,
            LoginProperties logins,
            TokenVerifiers tokens,
            ClientAddressResolver addresses,
            BuyerRateLimiter limiter,
            MeterRegistry meters,
            Clock clock) {
        if (oidc.buyers().isOn()) {
            handlers.put(
                    "buyers",
                    new SignInHandler(
                            "/login",
                            BUYERS_COOKIE,
                            clientOf("buyers", logins.buyers(), oidc.buyers()),
                            tokens.buyers(Lane.REAL),
                            new OutboundCalls("The login", CALLS_MAX),
                            clock));
        }
        if (oidc.operators().isOn()) {
            handlers.put(
                    "operators",
                    new SignInHandler(
                            "/console/login",
                            UNTIL_THE_BROWSER_CLOSES,
                            clientOf("operators", logins.operators(), oidc.operators()),
                            tokens.operators(Lane.REAL),
                            new OutboundCalls("The login", CALLS_MAX),
                            clock));
        }
        this.addresses = addresses;
        this.limiter = limiter;
        this.steps = Counter.builder("seckill.sign.ins")
                .description("Steps of OpenID Connect, by their answer.")
                .withRegistry(meters);
    }

    @Override
    public HttpServerRoutes apply(HttpServerRoutes routes) {
        handlers.forEach((users, handler) -> {
            for (SignInHandler.Step step : SignInHandler.Step.values()) {
                routes.post(
                        handler.path() + "/" + step.label(),
                        (request, response) -> Mono.defer(() -> answer(handler, step, request))
                                .onErrorResume(
                                        ProblemException.class, refused -> Mono.just(Reply.of(refused.problem())))
                                .doOnNext(reply -> steps.withTags(
                                                "users",
                                                users,
                                                "step",
                                                step.label(),
                                                "status",
                                                reply.status() / 100 + "xx")
                                        .increment())
                                .flatMap(reply -> reply.sendTo(response)));
            }
        });
        return routes;
    }

    private Mono<Reply> answer(SignInHandler handler, SignInHandler.Step step, HttpServerRequest request) {
        HttpHeaders headers = request.requestHeaders();
        // A page of another origin cannot send this type together with the cookie, because no preflight allows
        // credentials.
        if (!headers.get(HttpHeaderNames.CONTENT_TYPE, "").startsWith("application/json")) {
            throw Problem.invalid("Content-Type", "must be application/json").toException();
        }
        IpAddress peer = IpAddress.of(
                ((InetSocketAddress) ((Connection) request).channel().remoteAddress())
                        .getAddress()
                        .getAddress());
        limiter.acquire(addresses.resolve(Lane.REAL, peer, headers));
        return RequestBodyReader.read(request)
                .flatMap(body -> Mono.fromFuture(handler.handle(step, headers, JsonBody.parse(body)), true));
    }

    private static OidcClient clientOf(String users, Login login, OidcClientProperties client) {
        checkArgument(
                login.issuer() != null && login.jwksUrl() != null,
                "seckill.oidc.%s.client-id needs seckill.%s.issuer and seckill.%s.jwks-url",
                users,
                users,
                users);
        return new OidcClient(requireNonNull(login.issuer()), client);
    }
}
