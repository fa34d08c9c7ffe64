package dev.seckill.loadtest.generator.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.standardwebhooks.Webhook;
import com.standardwebhooks.exceptions.EmptyWebhookSecretException;
import com.standardwebhooks.exceptions.WebhookVerificationException;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.seckill.launcher.process.Loopback;
import dev.seckill.loadtest.client.Endpoint;
import dev.seckill.loadtest.client.Lane;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.http.HttpHeaders;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JourneyWorkloadTest {
    private static final String KEY = "a key of at least thirty-two bytes";
    private static final Duration AMPLE = Duration.ofSeconds(60);
    private static final String TIME = "GET /time";
    private static final String SALE = "GET /sales/s1";
    private static final String CLAIM = "POST /sales/s1/claims";
    private static final String READ = "GET /orders/o1";
    private static final String PAY = "POST /payments/webhook";
    private static final String OK = "200 {}";
    private static final String WON = "202 {\"orderId\":\"o1\",\"status\":\"QUEUED\"}";
    private static final String QUEUED = "200 {\"status\":\"QUEUED\"}";
    private static final String UNPAID = "200 {\"amount\":250,\"currency\":\"EUR\",\"status\":\"PENDING_PAYMENT\"}";
    private static final String PAID = "200 {\"outcome\":\"PAID\"}";
    private static final String HANG_UP = "";

    private record Seen(String call, HttpHeaders headers, String body) {}

    private final Queue<String> replies = new ConcurrentLinkedQueue<>();
    private final List<Seen> seen = new CopyOnWriteArrayList<>();
    private volatile boolean closesEachConnection;
    private HttpServer server;
    private Webhook key;
    private JourneyWorkload journeys;

    @BeforeEach
    void startServer() throws IOException, EmptyWebhookSecretException {
        key = new Webhook(KEY.getBytes(UTF_8));
        server = HttpServer.create(new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), 0), 0);
        server.createContext("/", this::answer);
        server.start();
    }

    @AfterEach
    void stopServer() {
        server.stop(0);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aWinnerReadsUntilTheOrderIsWrittenAndPaysWhatItAsks(boolean onNewConnections)
            throws WebhookVerificationException {
        closesEachConnection = onNewConnections;

        assertThat(session(false, OK, OK, WON, QUEUED, UNPAID, PAID)).containsOnlyKeys(Outcomes.ACCEPTED);

        assertThat(seen).map(Seen::call).containsExactly(TIME, SALE, CLAIM, READ, READ, PAY);
        assertThat(seen)
                .allSatisfy(call ->
                        assertThat(call.headers().firstValue("X-Pressure-Test")).hasValue("true"));
        assertThat(seen.get(3).headers().firstValue("Prefer")).hasValue("wait=10");
        assertThat(seen.get(3).headers().firstValue("Authorization"))
                .isPresent()
                .isEqualTo(seen.get(2).headers().firstValue("Authorization"));
        Seen notice = seen.getLast();
        Map<String, List<String>> headers = new HashMap<>();
        notice.headers().map().forEach((name, values) -> headers.put(name.toLowerCase(Locale.ROOT), values));
        key.verify(notice.body(), HttpHeaders.of(headers, (name, value) -> true));
        assertThat(notice.body()).contains("\"orderId\":\"o1\"", "\"amount\":250,", "\"currency\":\"EUR\"");
        assertThat(journeys.steps().keySet()).containsExactly("time", "sale", "claim", "read", "pay");
        assertThat(journeys.steps().get("read")).containsOnlyKeys("QUEUED", "PENDING_PAYMENT");
    }

    @Test
    void nothingFollowsARefusal() {
        assertThat(session(false, OK, OK, "409 {\"code\":\"SOLD_OUT\"}")).containsOnlyKeys("SOLD_OUT");
        assertThat(seen).map(Seen::call).containsExactly(TIME, SALE, CLAIM);
    }

    @Test
    void aFreeOrderIsAPurchaseWithNoPayment() {
        assertThat(session(false, OK, OK, WON, "200 {\"status\":\"PAID\"}")).containsOnlyKeys(Outcomes.ACCEPTED);
        assertThat(seen).map(Seen::call).containsExactly(TIME, SALE, CLAIM, READ);
    }

    @Test
    void aPaymentThatIsToBeRefundedIsNoPurchase() {
        assertThat(session(false, OK, OK, WON, UNPAID, "200 {\"outcome\":\"REFUND_DUE\"}"))
                .containsOnlyKeys("REFUND_DUE");
    }

    @Test
    void aLostConnectionIsLaidToItsStep() {
        assertThat(session(false, OK, OK, WON, HANG_UP)).containsOnlyKeys(Outcomes.CONNECTION_LOST);
        assertThat(journeys.steps().get("read")).containsOnlyKeys(Outcomes.CONNECTION_LOST);
    }

    @Test
    void aJourneyToADrawEndsWithItsEntry() {
        assertThat(session(true, OK, OK, "202 {}")).containsOnlyKeys(Outcomes.ACCEPTED);
        assertThat(seen).map(Seen::call).containsExactly(TIME, SALE, "POST /sales/s1/entry");
        assertThat(journeys.endsWithAPurchase()).isFalse();
    }

    /** Sends one buyer, who gets these replies in turn. */
    private Map<String, Long> session(boolean isDraw, String... statusesAndBodies) {
        replies.addAll(List.of(statusesAndBodies));
        Endpoint endpoint = Endpoint.parse(Loopback.httpUrl(server.getAddress().getPort()));
        BuyerPool pool = new BuyerPool(new TokenSigner(KEY, Map.of()), new TrafficMix.InTurn(1));
        journeys = new JourneyWorkload(
                new JourneyWorkload.Plan(new RequestWriter(endpoint, Lane.SHADOW), "s1", pool, key, Step.TIME, isDraw));
        return new LoadGenerator(1, AMPLE)
                .send(journeys, new ClosedLoopArrivals(1, AMPLE))
                .counts();
    }

    private void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            seen.add(new Seen(
                    exchange.getRequestMethod() + " "
                            + exchange.getRequestURI().getPath().replace("/api/v1", ""),
                    HttpHeaders.of(exchange.getRequestHeaders(), (name, value) -> true),
                    new String(exchange.getRequestBody().readAllBytes(), UTF_8)));
            String reply = replies.remove();
            if (reply.equals(HANG_UP)) {
                return;
            }
            if (closesEachConnection) {
                exchange.getResponseHeaders().add("Connection", "close");
            }
            byte[] body = reply.substring(4).getBytes(UTF_8);
            exchange.sendResponseHeaders(Integer.parseInt(reply.substring(0, 3)), body.length);
            exchange.getResponseBody().write(body);
        }
    }
}
