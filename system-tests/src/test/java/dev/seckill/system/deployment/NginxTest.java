package dev.seckill.system.deployment;

import static dev.seckill.system.support.Checks.assertProblem;
import static dev.seckill.system.support.Checks.eventually;
import static dev.seckill.system.support.Traffic.answered;
import static dev.seckill.system.support.Traffic.atOnce;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.launcher.process.Loopback;
import dev.seckill.loadtest.client.Buyer;
import dev.seckill.loadtest.client.NewSale;
import dev.seckill.loadtest.client.Reply;
import dev.seckill.loadtest.client.Request;
import dev.seckill.system.support.AbstractStackTest;
import dev.seckill.system.support.LoopbackServer;
import dev.seckill.system.support.Sale;
import dev.seckill.system.support.Shell;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class NginxTest extends OnTheComposeFile {
    @Test
    void operatorRoutesAndTheConsoleAreOnlyOnTheOperatorsPort() {
        String script = assetOf("/console", "console/main.js");
        for (String path : List.of("/api/v1/admin/health", "/console", "/console/", script)) {
            assertProblem(outside.operator().send(Request.raw("GET", path)), 403, "FORBIDDEN");
            inside.operator().send(Request.raw("GET", path)).expect(200);
        }
        for (String path : List.of(
                "/api/v1//admin/health",
                "/api/v1/%61dmin/health",
                "/api/v1/sales/../admin/health",
                "/api/v1/admin;x/health",
                "/api/v1/admin/health/../../time",
                "/api/v1/admin/health%2F..%2F..%2Ftime",
                "/API/V1/ADMIN/health",
                "/grafana/")) {
            assertThat(outside.operator().send(Request.raw("GET", path)).code())
                    .as(path)
                    .isIn("FORBIDDEN", "NOT_FOUND");
        }
        assertProblem(inside.send(Request.get("/admin/health")), 401, "UNAUTHENTICATED");
    }

    @Test
    void aClientCannotNameItsOwnAddressAndACdnCan() {
        Sale sale = Sale.open(inside, NewSale.withStock(1_000));
        String ban = inside.operator().banAddress(Loopback.HOST).expect(201).text("id");
        try {
            eventually().until(() -> claimFrom("198.51.100.1", sale).code().equals("BLACKLISTED"));

            believeAddresses();
            assertThat(claimFrom("127.0.0.1, 198.51.100.1", sale).orderId()).isNotEmpty();
            inside.operator().banAddress("198.51.100.2").expect(201);
            eventually()
                    .until(() ->
                            claimFrom("198.51.100.1, 198.51.100.2", sale).code().equals("BLACKLISTED"));
        } finally {
            inside.operator().liftBan(ban);
        }
    }

    @Test
    void aSalesPageIsCachedForAMomentAndNeverForARehearsal() {
        believeAddresses();
        Sale sale = Sale.open(inside, NewSale.withStock(2));
        Sale rehearsal = Sale.open(inside.shadow(), NewSale.withStock(1));

        eventually().until(() -> isHit(outside.sale(sale.id())));
        assertProblem(outside.shadow().sale(sale.id()), 404, "SALE_NOT_FOUND");
        outside.shadow().sale(rehearsal.id()).expect(200);
        assertProblem(outside.sale(rehearsal.id()), 404, "SALE_NOT_FOUND");

        Buyer buyer = outside.buyer("reader");
        String orderId = sale.order(buyer);
        sale.through(outside).awaitRemaining(1);
        buyer.order(orderId).expect(200);
        assertProblem(outside.send(Request.get("/orders/" + orderId)), 401, "UNAUTHENTICATED");
    }

    @Test
    void anAssetIsCachedForGood() {
        Request script = Request.raw("GET", assetOf("/", "store/main.js"));
        String first = outside.send(script).expect(200).body();

        Reply second = eventually().until(() -> outside.send(script), NginxTest::isHit);

        assertThat(second.body()).isEqualTo(first);
        assertThat(second.header("Cache-Control")).contains("public, max-age=31536000, immutable");
    }

    @Test
    void itsOwnRefusalsAreProblems() {
        Request claim = Request.post("/sales/unknown1/claims");
        assertOurs(outside.send(claim.body("x".repeat(16 * 1024 + 1))), 413, "TOO_LARGE");
        outside.send(Request.get("/time").header("Cookie", "x".repeat(60_000))).expect(200);
        assertOurs(outside.send(claim.header("Cookie", "x".repeat(66_000))), 431, "HEADERS_TOO_LARGE");
        assertOurs(outside.send(Request.raw("GET", "/../x")), 400, "INVALID_REQUEST");
        assertOurs(outside.send(Request.raw("TRACE", "/")), 405, "METHOD_NOT_ALLOWED");
        assertOurs(outside.send(Request.raw("GET", "/problems/limited")), 404, "NOT_FOUND");
        assertOurs(outside.send(Request.post("/admin/sales")), 403, "FORBIDDEN");

        restartNginx(List.of(Loopback.address(deployment.addresses.unusedPort())));
        assertOurs(outside.send(claim), 503, "UNAVAILABLE");
        assertOurs(inside.operator().health(), 503, "UNAVAILABLE");
    }

    @Test
    void aFloodFromOneNetworkIsLimitedButNotItsNeighboursNorItsPaymentNotices() {
        believeAddresses();
        var host = new AtomicInteger();

        Reply refusal = eventually()
                .until(
                        () -> atOnce(
                                        Collections.nCopies(100, "2001:db8:0:a::"),
                                        network -> timeFrom(network + host.incrementAndGet() % 9999))
                                .stream()
                                .filter(reply -> reply.status() != 200)
                                .findFirst(),
                        Optional::isPresent)
                .orElseThrow();

        assertOurs(refusal, 429, "IP_LIMITED");
        timeFrom("2001:db8:0:b::1").expect(200);
        Request notice = Request.post("/payments/webhook")
                .header("X-Forwarded-For", "2001:db8:0:a::1")
                .body("{}");
        assertThat(atOnce(Collections.nCopies(120, notice), outside::send)).noneMatch(reply -> reply.status() == 429);
    }

    @Test
    void aLargeImportPassesOnTheOperatorsPort() {
        String file = IntStream.range(0, 2_000)
                .mapToObj(row -> "BUYER,imported-" + row)
                .collect(joining("\n", "type,value\n", ""));

        Reply imported = answered(() ->
                inside.operator().send(Request.post("/admin/blacklist/import").body(file)));

        assertThat(imported.number("added") + imported.number("unchanged")).isEqualTo(2_000);
    }

    @Test
    void buyersSpreadOverTheGatewaysAndEachStaysWithOneOnConnectionsThatAreKept() {
        Set<InetSocketAddress> connections = ConcurrentHashMap.newKeySet();
        List<String> gateways = Stream.of("a", "b")
                .map(name -> LoopbackServer.start(exchange -> {
                    connections.add(exchange.getRemoteAddress());
                    exchange.getResponseHeaders().add("Gateway", name);
                    exchange.sendResponseHeaders(204, -1);
                }))
                .map(url -> URI.create(url).getAuthority())
                .toList();
        restartNginx(gateways);

        List<List<String>> rounds = Stream.generate(() -> IntStream.range(0, 20)
                        .mapToObj(buyer -> outside.send(Request.get("/orders").bearer("token-" + buyer)))
                        .map(reply -> reply.header("Gateway").orElseThrow())
                        .toList())
                .limit(2)
                .toList();

        assertThat(rounds.getFirst()).contains("a", "b").isEqualTo(rounds.getLast());
        assertThat(connections).hasSizeLessThan(10);
    }

    @Test
    void theTlsExampleServesThePublicRoutes() {
        restartNginx("tls.conf");
        String api = deployment.url("nginx:8443").replace("http:", "https:") + Request.API;

        String replies = Shell.in(
                        Release.home(),
                        "curl",
                        "--silent",
                        "--show-error",
                        "--cacert",
                        deployment.certificate.chain(),
                        api + "/time",
                        api + "/admin/health")
                .output();

        assertThat(replies).containsSubsequence("\"now\"", "\"FORBIDDEN\"");
    }

    private Reply claimFrom(String forwardedFor, Sale sale) {
        Buyer buyer = outside.buyer(AbstractStackTest.newBuyerId()).from(forwardedFor);
        return patiently(() -> buyer.claim(sale.id()));
    }

    private Reply timeFrom(String address) {
        return outside.send(Request.get("/time").header("X-Forwarded-For", address));
    }

    private String assetOf(String page, String asset) {
        return inside.send(Request.raw("GET", page))
                .body()
                .replaceFirst("(?s).*\"(/assets/\\w+/" + asset + ")\".*", "$1");
    }

    private static boolean isHit(Reply reply) {
        return reply.header("X-Cache").orElse("").equals("HIT");
    }

    private static void assertOurs(Reply reply, int status, String code) {
        assertProblem(reply, status, code);
        assertThat(reply.json().propertyNames()).containsExactly("type", "title", "status", "code", "detail");
        assertThat(reply.text("type")).isEqualTo("urn:seckill:problem:" + code);
        assertThat(reply.number("status")).isEqualTo(status);
        assertThat(reply.header("Access-Control-Allow-Origin")).contains("*");
    }
}
