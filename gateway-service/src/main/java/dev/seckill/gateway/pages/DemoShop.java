package dev.seckill.gateway.pages;

import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import com.nimbusds.jwt.JWTClaimsSet;
import dev.seckill.common.caller.Secret;
import dev.seckill.common.id.RandomText;
import dev.seckill.common.json.Json;
import dev.seckill.common.message.ClaimAccepted;
import dev.seckill.common.problem.Code;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.problem.ProblemException;
import dev.seckill.common.request.JsonBody;
import dev.seckill.gateway.identity.OwnTokens;
import dev.seckill.gateway.reply.Reply;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import java.net.InetAddress;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.springframework.boot.reactor.netty.NettyRouteProvider;
import org.springframework.core.env.Environment;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;
import reactor.netty.http.server.HttpServerRequest;
import reactor.netty.http.server.HttpServerResponse;
import reactor.netty.http.server.HttpServerRoutes;

/** Signs for the demo's pages what a shop's login and payment back end would. It signs for anyone who asks. */
@Component
class DemoShop implements NettyRouteProvider {
    private static final Duration TOKEN_LIFETIME = Duration.ofDays(1);
    private static final Pattern OWN_HOST = Pattern.compile("(localhost|127\\.0\\.0\\.1|\\[::1])(:[0-9]+)?");

    private final boolean enabled;
    private final Environment environment;

    DemoShop(StorefrontSettings storefront, Environment environment) {
        this.enabled = storefront.demo();
        this.environment = environment;
        InetAddress bound = environment.getProperty("server.address", InetAddress.class);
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
        // A proxy, or a stranger's name that resolves to loopback, would open this to others.
        if (headers.contains("X-Forwarded-For")
                || !OWN_HOST.matcher(headers.get(HttpHeaderNames.HOST, "")).matches()) {
            return Reply.of(Problem.of(Code.FORBIDDEN, "The demo signs only for its own machine."))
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
                        environment.getProperty("seckill.buyers.claim", "sub"),
                        JsonBody.parse(body)
                                .text("buyerId", ClaimAccepted.TEXT_MAX)
                                .required())
                .issuer(environment.getProperty("seckill.buyers.issuer"))
                .audience(environment.getProperty("seckill.buyers.audience"));
        return Map.of("token", OwnTokens.sign(claims, TOKEN_LIFETIME, Secret.named("SECKILL_JWT_SECRET", environment)));
    }

    /** The headers of Standard Webhooks. */
    private Map<String, String> signature(byte[] notice) {
        String id = RandomText.mixedCase(16);
        String now = Long.toString(Instant.now().getEpochSecond());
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
