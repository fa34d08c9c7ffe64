package dev.seckill.gateway.web;

import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import com.nimbusds.jwt.JWTClaimsSet;
import dev.seckill.common.caller.Secret;
import dev.seckill.common.id.RandomText;
import dev.seckill.common.json.Json;
import dev.seckill.common.message.ClaimAccepted;
import dev.seckill.common.problem.ErrorCode;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.problem.ProblemException;
import dev.seckill.common.request.JsonBody;
import dev.seckill.gateway.auth.Login;
import dev.seckill.gateway.auth.LoginProperties;
import dev.seckill.gateway.auth.TokenSigner;
import dev.seckill.gateway.http.Reply;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import java.net.InetAddress;
import java.time.Clock;
import java.time.Duration;
import java.util.Base64;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.springframework.boot.reactor.netty.NettyRouteProvider;
import org.springframework.boot.web.server.autoconfigure.ServerProperties;
import org.springframework.core.env.Environment;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;
import reactor.netty.http.server.HttpServerRequest;
import reactor.netty.http.server.HttpServerResponse;
import reactor.netty.http.server.HttpServerRoutes;

/**
 * Signs tokens and payment notices for the demo pages, in place of a shop's identity provider and payment back end. It
 * does not authenticate its callers.
 */
@Component
class DemoShopRoutes implements NettyRouteProvider {
    private static final Duration TOKEN_LIFETIME = Duration.ofDays(1);
    private static final Pattern OWN_HOST = Pattern.compile("(localhost|127\\.0\\.0\\.1|\\[::1])(:[0-9]+)?");

    private final boolean enabled;
    private final Login login;
    private final Clock clock;
    private final Environment environment;

    DemoShopRoutes(
            StorefrontProperties storefront,
            LoginProperties logins,
            ServerProperties server,
            Environment environment,
            Clock clock) {
        this.login = logins.buyers();
        this.enabled = storefront.demo();
        this.environment = environment;
        this.clock = clock;
        InetAddress bound = server.getAddress();
        checkArgument(
                !enabled || (bound != null && bound.isLoopbackAddress()),
                "seckill.storefront.demo lets anyone buy for nothing, so server.address must be loopback");
    }

    @Override
    public HttpServerRoutes apply(HttpServerRoutes routes) {
        return !enabled
                ? routes
                : routes.post("/demo/token", (request, response) -> answer(request, response, this::token))
                        .post("/demo/signature", (request, response) -> answer(request, response, this::signature));
    }

    private Mono<Void> answer(
            HttpServerRequest request, HttpServerResponse response, Function<byte[], Map<String, String>> sign) {
        HttpHeaders headers = request.requestHeaders();
        // A proxy, or a foreign host name that resolves to loopback (DNS rebinding), would expose these routes to
        // others.
        if (headers.contains("X-Forwarded-For")
                || !OWN_HOST.matcher(headers.get(HttpHeaderNames.HOST, "")).matches()) {
            return Reply.of(Problem.of(ErrorCode.FORBIDDEN, "The demo signs only for its own machine."))
                    .sendTo(response);
        }
        if (headers.getInt(HttpHeaderNames.CONTENT_LENGTH, Integer.MAX_VALUE) > JsonBody.BYTES_MAX) {
            return Reply.of(Problem.tooLarge(JsonBody.BYTES_MAX)).sendTo(response);
        }
        return request.receive()
                .aggregate()
                .asByteArray()
                .defaultIfEmpty(new byte[0])
                .map(body -> new Reply(200, Map.of("Content-Type", "application/json"), Json.bytes(sign.apply(body))))
                .onErrorResume(ProblemException.class, refused -> Mono.just(Reply.of(refused.problem())))
                .flatMap(reply -> reply.sendTo(response));
    }

    private Map<String, String> token(byte[] body) {
        var claims = new JWTClaimsSet.Builder()
                .claim(
                        login.claim(),
                        JsonBody.parse(body)
                                .text("buyerId", ClaimAccepted.TEXT_MAX)
                                .required())
                .issuer(login.issuer())
                .audience(login.audience());
        return Map.of(
                "token",
                TokenSigner.sign(
                        claims, clock.instant().plus(TOKEN_LIFETIME), Secret.named("SECKILL_JWT_SECRET", environment)));
    }

    /** Returns the Standard Webhooks signature headers for the notice. */
    private Map<String, String> signature(byte[] notice) {
        String id = RandomText.mixedCase(16);
        String now = Long.toString(clock.instant().getEpochSecond());
        byte[] key = Base64.getDecoder()
                .decode(Secret.named("SECKILL_WEBHOOK_SECRET", environment)
                        .text()
                        .replace("whsec_", ""));
        byte[] mac = Hashing.hmacSha256(key)
                .newHasher()
                .putString(id + "." + now + ".", UTF_8)
                .putBytes(notice)
                .hash()
                .asBytes();
        return Map.of(
                "webhook-id",
                id,
                "webhook-timestamp",
                now,
                "webhook-signature",
                "v1," + Base64.getEncoder().encodeToString(mac));
    }
}
