package dev.seckill.system.privacy;

import static dev.seckill.system.support.Checks.assertProblem;
import static dev.seckill.system.support.Checks.eventually;
import static dev.seckill.system.support.Traffic.answered;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.loadtest.audit.draw.LineCheck;
import dev.seckill.loadtest.audit.draw.Seed;
import dev.seckill.loadtest.client.Buyer;
import dev.seckill.loadtest.client.Campaign;
import dev.seckill.loadtest.client.NewSale;
import dev.seckill.loadtest.client.Payment;
import dev.seckill.loadtest.client.ProviderStandIns;
import dev.seckill.loadtest.client.Reply;
import dev.seckill.loadtest.client.Request;
import dev.seckill.system.support.AbstractRetentionStackTest;
import dev.seckill.system.support.DatabaseLock;
import dev.seckill.system.support.Metrics;
import dev.seckill.system.support.Sale;
import java.io.IOException;
import java.io.StringReader;
import java.net.URLEncoder;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class ErasureTest extends AbstractRetentionStackTest {

    /** It is in the buyer's id, and in everything else that the buyer or the shop writes about them. */
    private String mark;

    private Buyer buyer;

    @BeforeEach
    void signIn() {
        mark = "Li" + UUID.randomUUID().toString().substring(0, 8);
        buyer = client.buyer("auth0|李 \"" + mark + "\"/..+%2F;@");
    }

    @AfterEach
    void takeEventsAgain() {
        EVENT_RECEIVER.takeEverything();
    }

    @Test
    void nothingNamesTheBuyerAfterwardsAndTheRunningSalesKeepTheirBooks() {
        Campaign campaign = Campaign.create(operator, Map.of("maxUnitsPerBuyer", 5));
        Sale goods = new Sale(client, campaign.open(NewSale.withStock(3), "shoe", "42"));
        Sale keyed = open(NewSale.withStock(3).with("onePerBuyer", false));
        EVENT_RECEIVER.refuse(delivery -> delivery.text("saleId").equals(keyed.id()));
        String cancelled = claim(goods, buyer);
        operator.send(Request.post("/admin/orders/" + cancelled + "/cancel").json(Map.of("reason", mark + " phoned")))
                .expect(200);
        goods.awaitBooks(3, 0, 0);
        String paid = buyWithAddress(goods);
        payments.report(Payment.of(claim(keyed, buyer), NewSale.PRICE)).expect(200);
        Sale rehearsal = Sale.open(client.shadow(), NewSale.withStock(1));
        claim(rehearsal, client.shadow().buyer(buyer.id()));
        Buyer other = newBuyer();
        String othersOrder = goods.paidOrder(other).orderId();
        operator.liftBan(operator.banBuyer(buyer.id()).text("id")).expect(204);
        goods.awaitBooks(1, 0, 2);
        String books = goods.books().body() + keyed.books().body();
        eventually()
                .untilAsserted(() -> assertThat(String.join(" ", placesWith(mark)))
                        .contains(
                                "orders_real.orders",
                                "orders_shadow.orders",
                                "campaign_orders",
                                "payment_attempts",
                                "event_batches",
                                "failed_events",
                                "orders_real.audit_log",
                                "catalogue_real.audit_log",
                                "blacklist",
                                ":holds",
                                ":keyed",
                                ":rebuys",
                                ":campaign:"));
        double drift = new Metrics(stack, client).sum("seckill-1", "seckill_drift_total");

        assertThat(erase().expect(200).body()).isEqualTo("{\"orders\":4,\"entries\":0,\"banKept\":false}");

        assertThat(placesWith(mark)).isEmpty();
        assertThat(goods.books().body() + keyed.books().body()).isEqualTo(books);
        assertThat(operator.order(paid).text("buyerId")).startsWith("erased-");
        assertThat(other.order(othersOrder).text("status")).isEqualTo("PAID");
        assertThat(erase().expect(200).number("orders")).isZero();
        for (Sale sale : List.of(goods, keyed)) {
            assertThat(operator.reconcile(sale.id()).expect(200).text("rebuilt"))
                    .isEqualTo("false");
            assertPassesTheAudit(sale.id());
        }
        assertThat(new Metrics(stack, client).sum("seckill-1", "seckill_drift_total"))
                .isEqualTo(drift);
        operator.send(Request.post("/admin/orders/" + paid + "/refund").json(Map.of("restock", true)))
                .expect(200);
        goods.awaitBooks(2, 0, 1);
    }

    @Test
    void theBuyerCanBeShownEverythingFirst() {
        Sale sale = saleOf(1);
        String orderId = buyWithAddress(sale);
        open(NewSale.drawOf(1)).enter(buyer, 1).expect(202);
        operator.banBuyer(buyer.id()).expect(201);

        JsonNode data = operator.send(Request.get(route("/data"))).expect(200).json();

        assertThat(data.path("buyerId").asString()).isEqualTo(buyer.id());
        assertThat(data.at("/orders/0/delivery/name").asString()).isEqualTo(mark);
        assertThat(data.at("/paymentAttempts/0/openId").asString()).isEqualTo(mark);
        assertThat(data.at("/payments/0/orderId").asString()).isEqualTo(orderId);
        assertThat(data.path("events")
                        .valueStream()
                        .map(event -> event.path("type").asString()))
                .containsExactlyInAnyOrder("order.updated", "order.updated", "order.paid");
        assertThat(data.at("/entries/0/status").asString()).isEqualTo("WAITING");
        assertThat(data.at("/bans/0/inForce").asBoolean()).isTrue();
        assertThat(data.at("/shadow/orders")).isEmpty();
    }

    @Test
    void openBusinessIsNamedAndNothingIsErasedUntilItIsSettled() {
        Sale vouchers = open(NewSale.ofVouchers(1));
        String orderId = claim(vouchers, buyer);
        assertRefused("an unpaid order");
        payments.report(Payment.of(orderId, NewSale.PRICE)).expect(200);
        assertRefused("an unused voucher");
        String refundId = buyer.send(Request.post("/orders/" + orderId + "/refund"))
                .expect(200)
                .text("refundId");
        assertRefused("money owed");

        client.send(payments.signed(
                        "{\"type\":\"refund.succeeded\",\"orderId\":\"%s\",\"refundId\":\"%s\"}"
                                .formatted(orderId, refundId),
                        Instant.now()))
                .expect(200);

        erase().expect(200);
        assertThat(placesWith(mark)).isEmpty();
    }

    @Test
    void aBanInForceStaysAndATesterErasesNothingReal() {
        Sale sale = saleOf(2);
        sale.paidOrder(buyer);
        operator.banBuyer(buyer.id()).expect(201);

        client.shadow().operator().send(Request.post(route("/erase"))).expect(200);
        assertThat(buyer.orders().json().path("items")).hasSize(1);
        assertThat(erase().expect(200).text("banKept")).isEqualTo("true");

        assertThat(placesWith(mark))
                .containsExactlyInAnyOrder("seckill_catalogue_real.blacklist", "seckill:real:blacklist");
        assertProblem(saleOf(1).claim(buyer), 403, "BLACKLISTED");
    }

    @Test
    void aDrawStaysVerifiableAndAnErasedEntrantWaitsNoMore() throws IOException {
        Sale made = open(NewSale.drawOf(1));
        Sale coming = open(NewSale.drawOf(1));
        List<Buyer> entrants =
                Stream.concat(Stream.of(buyer), newBuyers(8).stream()).toList();
        entrants.forEach(entrant -> made.enter(entrant, 1).expect(202));
        coming.enter(buyer, 1).expect(202);
        operator.startNow(made.id()).expect(200);
        payments.report(Payment.of(
                        eventually()
                                .until(made::orderIds, ids -> ids.size() == 1)
                                .getFirst(),
                        NewSale.PRICE))
                .expect(200);

        assertThat(erase().expect(200).number("entries")).isEqualTo(2);

        assertThat(placesWith(mark)).isEmpty();
        LineCheck.Findings line = LineCheck.of(
                new StringReader(operator.line(made.id()).expect(200).body()),
                new Seed(operator.sale(made.id()).text("seed")));
        assertThat(line.faults()).isEmpty();
        assertThat(line.inDraw()).isEqualTo(9);
        assertThat(line.erased()).hasSize(1).doesNotContainKey("WAITING");
        eventually().until(() -> buyer.standing(made.id()).status() == 404);
        coming.enter(buyer, 1).expect(202);
        operator.startNow(coming.id()).expect(200);
        coming.awaitWin(buyer);
    }

    @Test
    void aClaimThatComesAgainAfterTheErasureChangesNothing() {
        Sale sale = open(NewSale.withStock(2).buckets(1));
        String orderId = sale.paidOrder(buyer).orderId();
        erase().expect(200);

        String stock = redis.bucket(sale, 0);
        redis.commands()
                .xadd(
                        stock.substring(0, stock.indexOf("sale:")) + "outbox",
                        "order",
                        orderId,
                        "message",
                        JsonMapper.shared()
                                .writeValueAsString(Map.of(
                                        "version",
                                        1,
                                        "saleId",
                                        sale.id(),
                                        "buyerId",
                                        buyer.id(),
                                        "orderId",
                                        orderId,
                                        "quantity",
                                        1,
                                        "price",
                                        NewSale.PRICE,
                                        "epoch",
                                        redis.number(stock, "epoch"))));

        sale.order(newBuyer());
        sale.awaitBooks(0, 1, 1);
        eventually().untilAsserted(() -> assertThat(placesWith(mark)).isEmpty());
    }

    @Test
    void anErasureThatACrashCutsShortFinishesByItself() {
        Sale sale = open(NewSale.withStock(2).with("onePerBuyer", false));
        String orderId = claim(sale, buyer);
        payments.report(Payment.of(orderId, NewSale.PRICE)).expect(200);

        // The ledger does its part once the lock is gone, which is after the service that would tell Redis has died.
        try (DatabaseLock lock = DatabaseLock.onOrder(stack, orderId)) {
            assertProblem(erase(), 503, "UNAVAILABLE");
            stack.kill("seckill-1");
            lock.release();
        }
        eventually().until(() -> operator.order(orderId).text("buyerId").startsWith("erased-"));
        assertThat(placesWith(mark)).anyMatch(place -> place.endsWith(":keyed"));
        stack.start("seckill-1");

        eventually().untilAsserted(() -> assertThat(placesWith(mark)).isEmpty());
        sale.awaitBooks(1, 0, 1);
        assertPassesTheAudit(sale.id());
    }

    private void assertRefused(String cause) {
        Reply refusal = erase();
        assertProblem(refusal, 409, "WRONG_STATE");
        assertThat(refusal.text("detail")).contains(cause);
        assertThat(buyer.orders().json().at("/items/0/reference").asString()).isEqualTo(mark);
    }

    private String buyWithAddress(Sale sale) {
        String orderId = claim(sale, buyer);
        buyer.send(Request.patch("/orders/" + orderId)
                        .json(Map.of("delivery", Map.of("name", mark, "lines", List.of("1 Road")))))
                .expect(200);
        operator.send(Request.patch("/admin/orders/" + orderId).json(Map.of("metadata", Map.of("note", mark))))
                .expect(200);
        Request start = Request.post("/orders/" + orderId + "/payments")
                .json(Map.of("provider", "wechat", "channel", "jsapi", "openId", mark));
        new ProviderStandIns(stack, client)
                .pay(answered(() -> buyer.send(start)).expect(201).text("attemptId"))
                .expect(200);
        sale.awaitStatus(orderId, "PAID");
        return orderId;
    }

    private String claim(Sale sale, Buyer who) {
        Request claim =
                sale.claimRequest().idempotencyKey(mark + UUID.randomUUID()).json(Map.of("reference", mark));
        String orderId = eventually()
                .until(() -> who.fromNewAddress().send(claim), reply -> reply.status() == 202)
                .orderId();
        eventually().until(() -> sale.client().operator().order(orderId).status() == 200);
        return orderId;
    }

    private Reply erase() {
        return operator.send(Request.post(route("/erase")));
    }

    private String route(String rest) {
        return "/admin/buyers/" + URLEncoder.encode(buyer.id(), UTF_8).replace("+", "%20") + rest;
    }
}
