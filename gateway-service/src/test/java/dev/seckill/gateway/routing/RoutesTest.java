package dev.seckill.gateway.routing;

import static dev.seckill.gateway.support.Fixtures.SALE_ID;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.seckill.common.claim.ClaimBatch;
import dev.seckill.common.claim.ClaimOutcome;
import dev.seckill.common.feed.SaleSnapshot;
import dev.seckill.common.id.Lane;
import dev.seckill.common.json.Json;
import dev.seckill.common.metrics.MigrationsHealthIndicator;
import dev.seckill.common.order.ClientReply;
import dev.seckill.common.problem.ErrorCode;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.redis.FunnelOutcome;
import dev.seckill.gateway.GatewayService;
import dev.seckill.gateway.filter.ClaimContext;
import dev.seckill.gateway.filter.ClaimFilter;
import dev.seckill.gateway.filter.Verdict;
import dev.seckill.gateway.http.Reply;
import dev.seckill.gateway.redis.RedisExecutor;
import dev.seckill.gateway.redis.ScriptedRedis;
import dev.seckill.gateway.snapshot.SnapshotCache;
import dev.seckill.gateway.support.ControlledClock;
import dev.seckill.gateway.support.Fixtures;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.cloud.gateway.filter.GatewayFilterChain;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.support.GenericApplicationContext;
import org.springframework.core.annotation.Order;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;
import tools.jackson.databind.JsonNode;

/** The whole gateway in front of a stand-in for both services, once with the fast path and once without. */
@ParameterizedClass(name = "fast path: {0}")
@ValueSource(booleans = {true, false})
class RoutesTest {
    private static final String CLAIMS = "/api/v1/sales/" + SALE_ID + "/claims";
    private static final String ORIGIN = "https://shop.example.com";
    private static final Queue<String> FORWARDED = new ConcurrentLinkedQueue<>();

    private static HttpServer services;
    private static ConfigurableApplicationContext gateway;

    @AutoClose
    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    @Parameter
    boolean fastPath;

    /** A sixth check. It is one class, and nothing else knows of it. */
    @Order(450)
    static class ChallengeFilter implements ClaimFilter {
        final AtomicInteger callsByTheRoute = new AtomicInteger();

        @Override
        public Verdict check(ClaimContext claim) {
            Verdict verdict = claim.claimant().buyerId().equals("robot")
                    ? new Verdict.Refusal(FunnelOutcome.FORBIDDEN, Reply.of(Problem.of(ErrorCode.FORBIDDEN)))
                    : Verdict.PASS;
            return new Verdict.Pending(CompletableFuture.supplyAsync(() -> verdict));
        }

        @Override
        public Mono<Void> filter(ServerWebExchange exchange, GatewayFilterChain chain) {
            callsByTheRoute.incrementAndGet();
            return ClaimFilter.super.filter(exchange, chain);
        }
    }

    @BeforeParameterizedClassInvocation
    static void start(boolean fastPath) throws IOException {
        services = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        services.createContext("/", RoutesTest::answerAsTheServices);
        services.start();
        String url = "http://127.0.0.1:" + services.getAddress().getPort();
        gateway = new SpringApplicationBuilder(GatewayService.class, ChallengeFilter.class)
                .initializers((GenericApplicationContext beans) -> {
                    beans.registerBean(
                            "controlledClock", Clock.class, ControlledClock::new, bean -> bean.setPrimary(true));
                    beans.registerBean(
                            "scriptedRedis", RedisExecutor.class, ScriptedRedis::new, bean -> bean.setPrimary(true));
                })
                .properties(Fixtures.SECRETS)
                .run(
                        "--seckill.fast-path.enabled=" + fastPath,
                        "--server.address=127.0.0.1",
                        "--server.port=0",
                        "--seckill.metrics.port=0",
                        "--seckill.seckill-urls=" + url,
                        "--seckill.order-urls=" + url,
                        "--seckill.cors.origins=" + ORIGIN,
                        "--seckill.address-limit.per-second=1000",
                        "--logging.level.root=off");
        SnapshotCache snapshots = gateway.getBean(SnapshotCache.class);
        snapshots.apply(Lane.REAL, Fixtures.sale(Lane.REAL, 1, SaleSnapshot.OperatorState.ON, Map.of()));
        snapshots.apply(Lane.REAL, Fixtures.blacklist(1, Map.of()));
        snapshots.sales(Lane.REAL).caughtUp(true);
    }

    @AfterParameterizedClassInvocation
    static void stop() {
        gateway.close();
        services.stop(0);
    }

    @BeforeEach
    void forgetEarlierCalls() {
        FORWARDED.clear();
    }

    @Test
    void aClaimThatPassesEveryFilterIsForwardedWithItsBody() throws Exception {
        AtomicInteger callsByTheRoute = gateway.getBean(ChallengeFilter.class).callsByTheRoute;
        callsByTheRoute.set(0);

        HttpResponse<String> reply = send("POST", CLAIMS, "ann", "{\"reference\":\"cart-7\"}");

        assertThat(reply.statusCode()).isEqualTo(202);
        assertThat(reply.headers().firstValue("Location")).contains("/api/v1/orders/order-1");
        assertThat(FORWARDED).singleElement().asString().contains("/internal/claim-batches", "\"ann\"", "cart-7");
        assertThat(callsByTheRoute).hasValue(fastPath ? 0 : 1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            POST | /api/v1/sales/s0000002/claims   | ann   |        | 404 | SALE_NOT_FOUND
            POST | /api/v1/sales/s0000001/claims   |       |        | 401 | UNAUTHENTICATED
            POST | /api/v1/sales/s0000001/claims?a | robot |        | 403 | FORBIDDEN
            POST | /api/v1/sales/s0000001/claims   | ann   | {      | 400 | INVALID_REQUEST
            POST | /api/v1/sales/s0000001/entry    | ann   |        | 409 | WRONG_STATE
            POST | /api/v1/%73ales/s0000001/claims | ann   |        | 404 | NOT_FOUND
            GET  | /api/v1/sales/s0000001/claims   | ann   |        | 405 | METHOD_NOT_ALLOWED
            GET  | /api/v1/orders?saleId=s0000001  |       |        | 401 | UNAUTHENTICATED
            GET  | /api/v1/admin/sales             | ann   |        | 401 | UNAUTHENTICATED
            POST | /internal/claim-batches         | ann   |        | 404 | NOT_FOUND
            GET  | /metrics                        |       |        | 404 | NOT_FOUND
            """)
    void aRefusalIsAProblemThatReachesNoService(
            String method, String path, String buyer, String body, int status, String code) throws Exception {
        HttpResponse<String> reply = send(method, path, buyer, body);

        assertThat(reply.statusCode()).isEqualTo(status);
        assertThat(Json.read(reply.body(), JsonNode.class).path("code").asString())
                .isEqualTo(code);
        assertThat(reply.headers().allValues("Content-Type")).containsExactly(Problem.MEDIA_TYPE);
        assertThat(reply.headers().allValues("Access-Control-Allow-Origin")).containsExactly(ORIGIN);
        assertThat(FORWARDED).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "GET, /api/v1/orders?saleId=s0000001, /internal/reads",
        "GET, /api/v1/sales/s0000001/entry, /internal/reads",
        "POST, /api/v1/payments/webhook, /internal/notices",
        "GET, /api/v1/orders?limit=5, /api/v1/orders",
        "DELETE, /api/v1/sales/s0000001/entry, /api/v1/sales/s0000001/entry"
    })
    void theUsualRequestsAreBatchedAndTheOthersAreProxied(String method, String path, String upstreamPath)
            throws Exception {
        assertThat(send(method, path, "bob", null).statusCode()).isEqualTo(200);
        assertThat(FORWARDED).singleElement().asString().startsWith(upstreamPath + " ");
    }

    @Test
    void aSalesPageShowsItsPublicTermsAndNoOthers() throws Exception {
        JsonNode page =
                Json.read(send("GET", "/api/v1/sales/" + SALE_ID, null, null).body(), JsonNode.class);

        assertThat(page.propertyNames())
                .contains("title", "price", "startsAt", "maxQuantity", "paymentWindowSeconds")
                .doesNotContain("draft", "paymentGraceSeconds", "holdExpiry", "maxClaimsPerSecond", "burst");
    }

    @Test
    void theRehearsalOfADraftIsShownOnlyWithATestToken() throws Exception {
        SnapshotCache snapshots = gateway.getBean(SnapshotCache.class);
        snapshots.apply(Lane.SHADOW, Fixtures.sale(Lane.SHADOW, 1, SaleSnapshot.OperatorState.ON, Map.of()));
        snapshots.sales(Lane.SHADOW).caughtUp(true);
        List<String> paths = List.of("/api/v1/sales", "/api/v1/sales/" + SALE_ID);
        String[] stranger = {"X-Pressure-Test", "true"};
        String[] tester = {
            "X-Pressure-Test", "true", "Authorization", Fixtures.bearer("ann", "", Fixtures.PRESSURE_TEST_KEY)
        };
        assertThat(paths)
                .allSatisfy(path -> assertThat(get(path, stranger).body()).contains("Phone"));

        snapshots.apply(Lane.REAL, Fixtures.sale(Lane.REAL, 2, SaleSnapshot.OperatorState.ON, Map.of("draft", true)));
        try {
            assertThat(paths)
                    .allSatisfy(path -> assertThat(get(path, stranger).body()).doesNotContain("Phone"));
            assertThat(paths)
                    .allSatisfy(path -> assertThat(get(path, tester).body()).contains("Phone"));
        } finally {
            snapshots.apply(Lane.REAL, Fixtures.sale(Lane.REAL, 3, SaleSnapshot.OperatorState.ON, Map.of()));
        }
    }

    @Test
    void aShopsCookiesFitAndARefusalOfMoreNamesTheLimit() throws Exception {
        assertThat(get("/api/v1/time", "Cookie", "x".repeat(60_000)).statusCode())
                .isEqualTo(200);

        HttpResponse<String> refusal = get("/api/v1/time", "Cookie", "x".repeat(66_000));

        assertThat(refusal.statusCode()).isEqualTo(431);
        assertThat(refusal.body()).contains("HEADERS_TOO_LARGE", "65536 bytes");
    }

    @Test
    void aFailedMigrationTakesAServiceOutOfRotationButAnUnreachableDatabaseDoesNot() throws Exception {
        MigrationsHealthIndicator migrations = gateway.getBean(MigrationsHealthIndicator.class);

        assertThatThrownBy(() -> migrations.run("orders", () -> {
                    throw new UncheckedIOException(new ConnectException());
                }))
                .isInstanceOf(UncheckedIOException.class);
        assertThat(send("GET", "/readyz", null, null).statusCode()).isEqualTo(200);

        assertThatThrownBy(() -> migrations.run("orders", () -> {
                    throw new IllegalStateException("The checksum differs");
                }))
                .isInstanceOf(IllegalStateException.class);
        assertThat(send("GET", "/readyz", null, null).statusCode()).isEqualTo(503);
        assertThat(send("GET", "/livez", null, null).statusCode()).isEqualTo(200);

        migrations.run("orders", () -> {});
        assertThat(send("GET", "/readyz", null, null).statusCode()).isEqualTo(200);
    }

    @ParameterizedTest
    @ValueSource(strings = {"/livez", "/readyz"})
    void theProbesAnswerOnTheMainPort(String probe) throws Exception {
        assertThat(send("GET", probe, null, null).body()).isEqualTo("{\"status\":\"UP\"}");
    }

    private HttpResponse<String> get(String path, String... headers) throws Exception {
        return http.send(requestFor(path).headers(headers).build(), HttpResponse.BodyHandlers.ofString());
    }

    private static HttpRequest.Builder requestFor(String path) {
        return HttpRequest.newBuilder(
                URI.create("http://127.0.0.1:" + gateway.getEnvironment().getProperty("local.server.port") + path));
    }

    private HttpResponse<String> send(String method, String path, String buyer, String body) throws Exception {
        HttpRequest.Builder request = requestFor(path)
                .header("Origin", ORIGIN)
                .method(
                        method,
                        body == null ? HttpRequest.BodyPublishers.noBody() : HttpRequest.BodyPublishers.ofString(body));
        if (buyer != null) {
            request.header("Authorization", Fixtures.bearer(buyer, "", Fixtures.BUYER_KEY));
        }
        return http.send(request.build(), HttpResponse.BodyHandlers.ofString());
    }

    private static void answerAsTheServices(HttpExchange call) throws IOException {
        try (call) {
            String path = call.getRequestURI().getPath();
            if (!path.equals("/readyz")) {
                FORWARDED.add(path + " " + new String(call.getRequestBody().readAllBytes(), UTF_8));
            }
            byte[] reply = Json.bytes(
                    path.equals(ClaimBatch.Several.PATH)
                            ? new ClaimBatch.Outcomes(List.of(new ClaimOutcome.Granted("order-1")))
                            : new ClientReply.Batch(List.of(ClientReply.ok(Map.of()))));
            call.sendResponseHeaders(200, reply.length);
            call.getResponseBody().write(reply);
        }
    }
}
