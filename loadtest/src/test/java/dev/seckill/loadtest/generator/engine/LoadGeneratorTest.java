package dev.seckill.loadtest.generator.engine;

import static org.assertj.core.api.Assertions.assertThat;

import com.nimbusds.jose.crypto.MACVerifier;
import com.nimbusds.jwt.SignedJWT;
import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import dev.seckill.launcher.process.Loopback;
import dev.seckill.loadtest.client.Await;
import dev.seckill.loadtest.client.Endpoint;
import dev.seckill.loadtest.client.Lane;
import dev.seckill.loadtest.generator.engine.ArrivalSchedule.Stage;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class LoadGeneratorTest {
    private static final String KEY = "a key of at least thirty-two bytes";
    private static final Duration AMPLE = Duration.ofSeconds(60);

    private final ExecutorService handlers = Executors.newVirtualThreadPerTaskExecutor();
    private HttpServer server;

    @AfterEach
    void stopServer() {
        server.stop(0);
        handlers.shutdownNow();
    }

    @Test
    void aStallShowsInTheLatencyOfEveryoneItKeptWaiting() throws IOException {
        AtomicInteger served = new AtomicInteger();
        ClaimWorkload claims = claimsOn(exchange -> {
            if (served.incrementAndGet() == 50) {
                Await.elapse(Duration.ofSeconds(1));
            }
            accept(exchange);
        });

        Measurements measured = new LoadGenerator(1, AMPLE).send(claims, ArrivalSchedule.of(Stage.level(2, 100)));

        // One request stalled. Timed from sending, the other 199 would all look quick.
        assertThat(measured.counts()).isEqualTo(Map.of(Outcomes.ACCEPTED, 200L));
        assertThat(measured.latency().p90()).isGreaterThan(700);
        assertThat(measured.utilisation().sentLate()).isGreaterThan(90);
    }

    @Test
    void aGeneratorThatFallsBehindSaysThatItWasTheLimit() throws IOException {
        ClaimWorkload claims = claimsOn(LoadGeneratorTest::accept);
        Consumer<SecondStatistics> hogItsThread = second -> Await.elapse(Duration.ofMillis(400));

        Measurements measured =
                new LoadGenerator(8, AMPLE).send(claims, ArrivalSchedule.of(Stage.level(1.5, 100)), hogItsThread);

        assertThat(measured.generatorWasTheLimit()).isTrue();
        assertThat(measured.generatorVerdict()).startsWith("The generator was the limit");
    }

    @Test
    @Timeout(60)
    void aRunEndsAndCountsEveryRequestThoughTheServerNeverAnswers() throws IOException {
        ClaimWorkload claims = claimsOn(exchange -> {});

        Measurements measured =
                new LoadGenerator(2, Duration.ofMillis(300)).send(claims, ArrivalSchedule.of(Stage.level(0.5, 100)));

        assertThat(measured.requests()).isEqualTo(50);
        assertThat(measured.counts()).containsOnlyKeys(Outcomes.TIMED_OUT, Outcomes.NOT_SENT);
    }

    @Test
    void aRunGoesOnWhenTheServerClosesEachConnection() throws IOException {
        ClaimWorkload claims = claimsOn(exchange -> {
            exchange.getResponseHeaders().add("Connection", "close");
            accept(exchange);
        });

        Measurements measured = new LoadGenerator(2, AMPLE).send(claims, new ClosedLoopArrivals(20, AMPLE));

        assertThat(measured.counts()).isEqualTo(Map.of(Outcomes.ACCEPTED, 20L));
    }

    @Test
    void eachShadowClaimIsMarkedAndSignedForItsOwnBuyer() throws Exception {
        List<Headers> seen = new CopyOnWriteArrayList<>();
        ClaimWorkload claims = claimsOn(exchange -> {
            seen.add(exchange.getRequestHeaders());
            accept(exchange);
        });

        new LoadGenerator(2, AMPLE).send(claims, new ClosedLoopArrivals(10, AMPLE));

        Set<String> buyers = new HashSet<>();
        for (var headers : seen) {
            SignedJWT token = SignedJWT.parse(headers.getFirst("Authorization").replace("Bearer ", ""));
            assertThat(token.verify(new MACVerifier(KEY))).isTrue();
            assertThat(headers.getFirst("X-Pressure-Test")).isEqualTo("true");
            buyers.add(token.getJWTClaimsSet().getSubject());
        }
        assertThat(buyers).hasSize(10);
        assertThat(seen)
                .map(headers -> headers.getFirst("X-Pressure-Test-Address"))
                .doesNotHaveDuplicates();
    }

    private ClaimWorkload claimsOn(HttpHandler handler) throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), 0), 0);
        server.createContext("/api/v1/sales/s1/claims", handler);
        server.setExecutor(handlers);
        server.start();
        Endpoint endpoint = Endpoint.parse(Loopback.httpUrl(server.getAddress().getPort()));
        return new ClaimWorkload(
                endpoint, Lane.SHADOW, "s1", new BuyerPool(new TokenSigner(KEY, Map.of()), new TrafficMix.InTurn(200)));
    }

    private static void accept(HttpExchange exchange) throws IOException {
        exchange.sendResponseHeaders(202, -1);
        exchange.close();
    }
}
