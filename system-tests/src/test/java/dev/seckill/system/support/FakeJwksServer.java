package dev.seckill.system.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.JWKSet;
import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;

/** Plays the JWKS endpoint of a shop's login. */
public final class FakeJwksServer {
    private final AtomicInteger fetches = new AtomicInteger();
    private final String url = LoopbackServer.start(this::serve);
    private volatile JWKSet keys = new JWKSet();
    private volatile CompletableFuture<Boolean> awake = CompletableFuture.completedFuture(true);

    String url() {
        return url;
    }

    /** Serves these keys in place of the previous ones. */
    public void publish(JWK... newKeys) {
        keys = new JWKSet(List.of(newKeys));
    }

    /** Takes requests and answers none, until {@link #wake}. */
    public void hang() {
        awake = new CompletableFuture<>();
    }

    public void wake() {
        awake.complete(true);
    }

    public int fetches() {
        return fetches.get();
    }

    private void serve(HttpExchange exchange) throws IOException {
        fetches.incrementAndGet();
        awake.join();
        byte[] body = keys.toString().getBytes(UTF_8);
        exchange.sendResponseHeaders(200, body.length);
        exchange.getResponseBody().write(body);
    }
}
