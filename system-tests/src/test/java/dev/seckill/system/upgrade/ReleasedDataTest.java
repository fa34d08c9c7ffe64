package dev.seckill.system.upgrade;

import static dev.seckill.system.support.Checks.assertProblem;
import static dev.seckill.system.support.Checks.eventually;
import static dev.seckill.system.support.Traffic.answered;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.launcher.stack.LocalStack;
import dev.seckill.launcher.stack.StackOptions;
import dev.seckill.loadtest.audit.Auditor;
import dev.seckill.loadtest.client.Books;
import dev.seckill.loadtest.client.Buyer;
import dev.seckill.loadtest.client.Lane;
import dev.seckill.loadtest.client.Payment;
import dev.seckill.loadtest.client.Reply;
import dev.seckill.loadtest.client.Request;
import dev.seckill.loadtest.client.SeckillClient;
import dev.seckill.loadtest.warmup.ShortLivedStacks;
import dev.seckill.system.support.FakeEventReceiver;
import dev.seckill.system.support.Sale;
import dev.seckill.system.support.StackClassOrderer;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

/** The current code on what a release stored. Each test goes on from where the one before it ended. */
@ParameterizedClass
@MethodSource("dev.seckill.system.upgrade.Release#all")
@Order(StackClassOrderer.LAST)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
@Tag("integration")
class ReleasedDataTest {
    @Parameter
    Release release;

    private StackFolder folder;
    private FakeEventReceiver warehouse;
    private LocalStack stack;
    private SeckillClient client;
    private List<Exchange> recorded;

    @BeforeParameterizedClassInvocation
    void openTheFixture() throws Exception {
        folder = new StackFolder("release-" + release);

        for (String name : List.of("stack.json", "secrets.env")) {
            Files.copy(release.file(name), folder.path().resolve(name));
        }
        warehouse = new FakeEventReceiver();
        StackOptions options = LocalStack.open(folder.path())
                .options()
                .withPort(StackOptions.onFreePorts().port())
                .withSetting("seckill.events.url", warehouse.url());
        stack = ShortLivedStacks.create(folder.path(), options);
        client = SeckillClient.of(stack);
        recorded = JsonLines.read(release.file("replies.jsonl"), Exchange.class);

        stack.upStores();
        MysqlDump.load(release.file("mysql.sql"), stack);
        RedisDump.load(release.file("redis.jsonl"), stack);
        KafkaDump.load(release.file("kafka"), stack);
        // The release gave its replies while Kafka was away, with claims and events still on their way.
        stack.freeze("kafka");
        stack.start("order-1", "seckill-1", "gateway-1");
    }

    @AfterParameterizedClassInvocation
    void takeItDown() {
        if (stack != null) {
            client.close();
            stack.down();
        }
        folder.close();
    }

    @Test
    @Order(1)
    void everyReplyIsTheSame() {
        List<String> changes;
        try {
            eventually().until(() -> client.send(Request.get("/sales")).status() == 200);
            changes = recorded.stream()
                    .flatMap(was -> was.changesIn(Exchange.of(was.request(), client)).stream()
                            .map(change -> was.request() + ": " + change))
                    .toList();
        } finally {
            stack.thaw("kafka");
        }

        assertThat(recorded).isNotEmpty();
        assertThat(changes).isEmpty();
    }

    @Test
    @Order(2)
    void queuedClaimsBecomeTheirOrders() {
        Sale sale = sale("queued");

        for (String buyerId : List.of("claim-in-kafka", "claim-in-redis")) {
            sale.awaitStatus(recordedOrderOf(buyerId).path("orderId").asString(), "PENDING_PAYMENT");
        }
        sale.awaitBooks(1, 3, 0);
    }

    @Test
    @Order(3)
    void unreadEventsAreReadAndReachTheShopWithoutThoseThatItHad() {
        Backlog.awaitEmpty(client);

        assertThat(warehouse.deliveries())
                .map(sent -> sent.text("type") + " " + sent.text("buyerId"))
                .containsOnly("order.cancelled event-in-kafka", "order.cancelled event-in-mysql");
    }

    @Test
    @Order(4)
    void aDrawIsMadeWithItsSeedAndEntries() throws IOException {
        Sale sale = sale("undrawn");
        String seedHash = client.sale(sale.id()).text("seedHash");

        client.operator().startNow(sale.id()).expect(200);

        sale.awaitBooks(0, 2, 0);
        String seed = eventually().until(() -> client.sale(sale.id()).text("seed"), shown -> !shown.isEmpty());
        String line = Files.writeString(
                        folder.path().resolve("line.csv"),
                        client.operator().line(sale.id()).expect(200).body())
                .toString();
        Checkout.current()
                .seckill("verify-draw", line, "--seed", seed, "--seed-hash", seedHash)
                .output();
    }

    @Test
    @Order(5)
    void aLineMovesOnToWhoeverWasNext() {
        Sale sale = sale("drawn");
        Exchange winner = recordedEntry(sale, "status", "WON");
        Exchange next = recordedEntry(sale, "position", "1");

        client.buyer(winner.request().buyerId())
                .cancel(winner.reply().path("orderId").asString())
                .expect(200);

        sale.awaitStatus(sale.awaitWin(client.buyer(next.request().buyerId())), "PENDING_PAYMENT");
    }

    @Test
    @Order(6)
    void vouchersAreRedeemedAndRefundsSettled() {
        String code = client.buyer("ann")
                .orders(sale("dinner").id())
                .json()
                .requiredAt("/items/0/redemptionCode")
                .asString();
        Reply redeemed =
                client.operator().send(Request.post("/admin/redemptions").json(Map.of("code", code)));
        assertThat(redeemed.expect(200).text("status")).isEqualTo("REDEEMED");

        for (JsonNode refund : client.operator().list("/admin/refunds/owed")) {
            client.payments()
                    .report(Map.of(
                            "type", "refund.succeeded",
                            "orderId", refund.path("orderId").asString(),
                            "refundId", refund.path("refundId").asString()))
                    .expect(200);
        }
        assertThat(client.operator().list("/admin/refunds/owed")).isEmpty();
        sale("phone").awaitStatus(recordedOrderOf("dee").path("orderId").asString(), "REFUNDED");
    }

    @Test
    @Order(7)
    void theRestIsSoldAndPaidAndTheBooksAreRight() {
        for (Lane lane : Lane.values()) {
            SeckillClient inLane = lane == Lane.REAL ? client : client.shadow();
            List<JsonNode> sales = inLane.operator().list("/admin/sales");
            assertThat(sales).isNotEmpty();
            for (JsonNode terms : sales) {
                Sale sale = new Sale(inLane, terms.path("id").asString());
                if (!inLane.sale(sale.id()).text("state").equals("ENDED")) {
                    sellOut(sale, terms);
                }
                assertThat(new Auditor(stack, lane, Duration.ofSeconds(30))
                                .audit(sale.id())
                                .findings())
                        .isEmpty();
            }
        }
    }

    /** A rebuild from MySQL would hide that the release's keys in Redis were not understood. */
    @Test
    @Order(8)
    void noSaleHasDrifted() {
        assertThat(Metrics.samples(stack, client, "seckill-1"))
                .filteredOn(sample -> sample.startsWith("seckill_drift_total"))
                .isNotEmpty()
                .allMatch(sample -> sample.endsWith(" 0.0"));
    }

    @Test
    @Order(9)
    void everyMetricKeepsItsNameAndLabels() throws IOException {
        List<String> released = Files.readAllLines(release.file(Metrics.FILE_NAME));

        eventually()
                .untilAsserted(
                        () -> assertThat(released).isNotEmpty().isSubsetOf(Metrics.namesAndLabels(stack, client)));
    }

    @Test
    @Order(10)
    void everyOrderGetsItsSalesTitleAlsoInAClosedSale() {
        for (JsonNode sale : client.operator().list("/admin/sales")) {
            eventually()
                    .untilAsserted(() -> assertThat(
                                    client.operator().orders(sale.path("id").asString()))
                            .allSatisfy(order -> assertThat(order.path("title")).isEqualTo(sale.path("title"))));
        }
    }

    private static void sellOut(Sale sale, JsonNode terms) {
        // The payment windows of the fixture are too short to pay in.
        sale.edit(Map.of("holdExpiry", true)).expect(200);
        Books before = sale.client().operator().books(sale.id());
        for (int unit = 0; unit < before.available(); unit++) {
            assertThat(claimByNewBuyer(sale, terms).orderId()).isNotEmpty();
        }
        if (terms.path("mode").asString().equals("FIRST_COME")) {
            assertProblem(claimByNewBuyer(sale, terms), 409, "SOLD_OUT");
        }
        sale.awaitBooks(0, before.available() + before.pendingPayment(), before.sold());

        for (JsonNode order : sale.client().operator().orders(sale.id())) {
            if (order.path("status").asString().equals("PENDING_PAYMENT")) {
                Payment payment = Payment.of(
                        order.path("orderId").asString(), order.path("amount").asLong());
                answered(() -> sale.client().payments().report(payment)).expect(200);
            }
        }
        sale.awaitBooks(0, 0, before.stock());
    }

    private static Reply claimByNewBuyer(Sale sale, JsonNode terms) {
        Buyer buyer = sale.newBuyer();
        Request claim = terms.path("onePerBuyer").asBoolean()
                ? sale.claimRequest()
                : sale.claimRequest().idempotencyKey("only-one");
        return answered(() -> buyer.fromNewAddress().send(claim));
    }

    private Sale sale(String productId) {
        return client.operator().list("/admin/sales").stream()
                .filter(sale -> sale.path("productId").asString().equals(productId))
                .map(sale -> new Sale(client, sale.path("id").asString()))
                .findFirst()
                .orElseThrow();
    }

    private JsonNode recordedOrderOf(String buyerId) {
        return recorded.stream()
                .filter(exchange -> buyerId.equals(exchange.request().buyerId())
                        && exchange.request().route().startsWith("/orders/"))
                .findFirst()
                .orElseThrow()
                .reply();
    }

    private Exchange recordedEntry(Sale sale, String field, String value) {
        return recorded.stream()
                .filter(exchange -> exchange.request().route().equals("/sales/" + sale.id() + "/entry")
                        && exchange.reply().path(field).asString("").equals(value))
                .findFirst()
                .orElseThrow();
    }
}
