package dev.seckill.gateway.warmup;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.nimbusds.jwt.JWTClaimsSet;
import dev.seckill.common.caller.Secret;
import dev.seckill.gateway.auth.ShadowProperties;
import dev.seckill.gateway.auth.TokenSigner;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.HttpMethod;
import java.net.SocketAddress;
import java.time.Clock;
import java.time.Duration;
import reactor.core.publisher.Mono;
import reactor.netty.http.client.HttpClient;
import reactor.netty.resources.ConnectionProvider;

/** Calls this same gateway as a pressure test would, so nothing it sends can touch a real sale. */
final class WarmUpClient implements AutoCloseable {
    static final int CONNECTIONS = 32;
    private static final Duration TOKEN_LIFETIME = Duration.ofMinutes(10);

    private final ConnectionProvider connections = ConnectionProvider.create("warm-up", CONNECTIONS);
    private final HttpClient http;
    private final Secret key;
    private final Clock clock;

    record Answer(int status, String body) {}

    WarmUpClient(SocketAddress self, Secret key, Clock clock) {
        this.key = key;
        this.clock = clock;
        this.http = HttpClient.create(connections).remoteAddress(() -> self).responseTimeout(Duration.ofSeconds(30));
    }

    String token(String subject, String scope) {
        return TokenSigner.sign(
                new JWTClaimsSet.Builder().subject(subject).claim("scope", scope),
                clock.instant().plus(TOKEN_LIFETIME),
                key);
    }

    Mono<Answer> send(HttpMethod method, String route, String token, String address, String body) {
        return http.headers(headers -> headers.set(ShadowProperties.HEADER, "true")
                        .set("Authorization", "Bearer " + token)
                        .set("X-Pressure-Test-Address", address))
                .request(method)
                .uri("/api/v1" + route)
                .send(Mono.fromSupplier(() -> Unpooled.wrappedBuffer(body.getBytes(UTF_8))))
                .responseSingle((reply, content) -> content.asString(UTF_8)
                        .defaultIfEmpty("")
                        .map(text -> new Answer(reply.status().code(), text)));
    }

    @Override
    public void close() {
        connections.dispose();
    }
}
