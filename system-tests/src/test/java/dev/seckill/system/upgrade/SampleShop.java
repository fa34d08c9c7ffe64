package dev.seckill.system.upgrade;

import static dev.seckill.system.support.Checks.eventually;
import static dev.seckill.system.upgrade.StoredRequest.get;
import static dev.seckill.system.upgrade.StoredRequest.notice;
import static dev.seckill.system.upgrade.StoredRequest.post;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.launcher.stack.LocalStack;
import dev.seckill.loadtest.client.Lane;
import dev.seckill.loadtest.client.NewSale;
import dev.seckill.loadtest.client.Reply;
import dev.seckill.loadtest.client.SeckillClient;
import dev.seckill.system.support.Sale;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.producer.ProducerRecord;

/** Fills a stack with one of everything that a release stores, and notes the requests that show it. */
final class SampleShop {
    private static final Instant FAR_FUTURE = Instant.parse("2200-01-01T00:00:00Z");

    private final LocalStack stack;
    private final SeckillClient client;
    private final List<StoredRequest> reads = new ArrayList<>();
    private final List<StoredRequest> repeats = new ArrayList<>();

    SampleShop(LocalStack stack, SeckillClient client) {
        this.stack = stack;
        this.client = client;
    }

    /** Its payment window is over at once and its expiry is held, so an unpaid order looks the same on any later day. */
    static NewSale lasting(String productId, NewSale terms) {
        return terms.with("productId", productId)
                .buckets(2)
                .endsAt(FAR_FUTURE)
                .expiringAfter(Duration.ofSeconds(1))
                .with("holdExpiry", true);
    }

    void fill() throws ExecutionException, InterruptedException {
        goods();
        vouchers();
        keyedOrders();
        expiredOrder();
        closedSale();
        draws();
        shadowSale();
        bans();
        List.of("/sales", "/admin/sales", "/admin/blacklist", "/admin/audit-log", "/admin/refunds/owed")
                .forEach(route -> reads.add(get(route)));
        reads.add(get("/admin/payments/unmatched"));
        reads.add(get("/admin/payments.csv?from=2000-01-01T00:00:00Z&to=" + FAR_FUTURE));
        reads.add(get("/admin/orders?buyerId=ann"));
        reads.add(get("/orders").by("ann"));
    }

    List<StoredRequest> reads() {
        return reads;
    }

    /** Requests that change nothing, because they have been made before or are refused. */
    List<StoredRequest> repeats() {
        return repeats;
    }

    Sale open(NewSale terms) {
        return open(terms, Lane.REAL);
    }

    /** Returns the id of the order, which may still be queued. */
    String claim(Sale sale, String buyerId) {
        return claim(claimIn(sale).by(buyerId), sale);
    }

    String order(Sale sale, String buyerId) {
        return written(sale, claim(sale, buyerId));
    }

    void cancel(String orderId, String buyerId) {
        client.buyer(buyerId).cancel(orderId).expect(200);
    }

    private void goods() throws ExecutionException, InterruptedException {
        Sale sale = open(lasting("phone", NewSale.withStock(10))
                .maxQuantity(2)
                .with("title", "手机 \"Pro\" 📱")
                .with("listPrice", 29_900));
        repeated(post(sale.route("/stock-adjustments"), Map.of("delta", 5)).withKey("more"), 200);
        repeated(post(sale.route("/stock-adjustments"), Map.of("delta", -2)).withKey("fewer"), 200);

        StoredRequest two = post("/sales/" + sale.id() + "/claims", Map.of("quantity", 2, "reference", "address-42"));
        written(sale, claim(two.by("ann"), sale));
        repeats.add(two.by("ann"));
        String paid = paidOrder(sale, "买家-1");
        pay(paid, "second-payment", "REFUND_DUE");
        String cancelled = order(sale, "cal");
        cancel(cancelled, "cal");
        settle(cancelled, pay(cancelled, "late-payment", "REFUND_DUE"), "refund.failed");
        refund(paidOrder(sale, "dee"), false);
        String refunded = paidOrder(sale, "eve");
        settle(refunded, refund(refunded, true), "refund.succeeded");
        pay(Sale.unusedIdLike(paid), "stray-payment", "UNMATCHED");
        rejectedOrder(sale, paid);

        String firstPage = sale.route("/orders?limit=2");
        reads.add(get(firstPage + "&cursor=" + get(firstPage).send(client).text("next")));
        reads.add(get(sale.route("/orders.csv")));
        reads.add(get(sale.route("/refunds")));
    }

    /** No call makes one. It takes a claim from before the sale's epoch, such as a store that lost data leaves behind. */
    private void rejectedOrder(Sale sale, String anotherOrderId) throws ExecutionException, InterruptedException {
        String orderId = anotherOrderId.substring(0, 20) + "1".repeat(12);
        String claim = """
                {"version":1,"orderId":"%s","saleId":"%s","buyerId":"rex","quantity":1,"price":%d,"epoch":0}\
                """.formatted(orderId, sale.id(), NewSale.PRICE);
        try (var producer = KafkaDump.producer(stack)) {
            producer.send(new ProducerRecord<>("seckill.real.claims-" + Sale.databaseOf(orderId), sale.id(), claim))
                    .get();
        }
        sale.awaitStatus(orderId, "REJECTED");
        reads.add(get("/orders/" + orderId).by("rex"));
    }

    private void vouchers() {
        Sale sale = open(lasting("dinner", NewSale.ofVouchers(4))
                .with("shopId", "shop-1")
                .with("validUntil", FAR_FUTURE.toString()));
        paidOrder(sale, "ann");
        String code = client.operator().order(paidOrder(sale, "bob")).text("redemptionCode");
        StoredRequest redeem = post("/admin/redemptions", Map.of("code", code, "shopId", "shop-1"));
        repeated(redeem.withKey("till-1"), 200);
        repeated(redeem.withKey("till-2"), 409);
    }

    private void keyedOrders() {
        Sale sale = open(lasting("socks", NewSale.withStock(4)).with("onePerBuyer", false));
        for (String key : List.of("first-pair", "second-pair")) {
            StoredRequest claim = claimIn(sale).by("kim").withKey(key);
            written(sale, claim(claim, sale));
            repeats.add(claim);
        }
    }

    private void expiredOrder() {
        Sale sale = open(
                lasting("lamp", NewSale.withStock(2)).with("holdExpiry", false).with("allowRebuy", false));
        sale.awaitStatus(order(sale, "lou"), "EXPIRED");
        sale.awaitBooks(2, 0, 0);
        repeated(claimIn(sale).by("lou"), 409);
    }

    private void closedSale() {
        Sale sale = open(lasting("kettle", NewSale.withStock(3)));
        paidOrder(sale, "ann");
        client.operator().end(sale.id()).expect(200);
        eventually().until(() -> client.operator().books(sale.id()).unsold() == 2);
        reads.add(get(sale.route("/funnel")));
    }

    private void draws() {
        List<String> entrants = List.of("fay", "gus", "hal");
        Sale undrawn = open(lasting("undrawn", NewSale.drawOf(2)).startsAt(FAR_FUTURE.minus(Duration.ofDays(1))));
        Sale drawn = open(lasting("drawn", NewSale.drawOf(1)));
        for (Sale sale : List.of(undrawn, drawn)) {
            for (String buyerId : entrants) {
                sale.enter(client.buyer(buyerId), 1).expect(202);
                reads.add(get("/sales/" + sale.id() + "/entry").by(buyerId));
            }
            reads.add(get(sale.route("/line.csv")));
        }
        client.operator().startNow(drawn.id()).expect(200);
        drawn.awaitBooks(0, 1, 0);
    }

    private void shadowSale() {
        Sale sale = open(lasting("rehearsal", NewSale.withStock(3)), Lane.SHADOW);
        StoredRequest claim = claimIn(sale).by("ann").in(Lane.SHADOW);
        written(sale, claim(claim, sale));
        repeats.add(claim);
    }

    private void bans() {
        Sale sale = open(lasting("watch", NewSale.withStock(2)));
        client.operator().banBuyer("mallory").expect(201);
        String lifted = client.operator().banBuyer("pardoned").expect(201).text("id");
        client.operator().liftBan(lifted).expect(204);
        post(
                        "/admin/blacklist",
                        Map.of(
                                "type",
                                "IP",
                                "value",
                                "192.0.2.0/24",
                                "reason",
                                "A farm",
                                "expiresAt",
                                FAR_FUTURE.toString()))
                .send(client)
                .expect(201);
        repeats.add(claimIn(sale).by("mallory"));
        repeats.add(claimIn(sale).by("neighbour").from("192.0.2.7"));
    }

    private Sale open(NewSale terms, Lane lane) {
        StoredRequest create = post("/admin/sales", terms.fields())
                .withKey("create-" + terms.fields().get("productId"))
                .in(lane);
        String id = repeated(create, 201).text("id");
        Sale sale = new Sale(lane == Lane.REAL ? client : client.shadow(), id).known();
        reads.add(get(sale.route("/books")).in(lane));
        reads.add(get(sale.route("/orders")).in(lane));
        return sale;
    }

    private static StoredRequest claimIn(Sale sale) {
        return post("/sales/" + sale.id() + "/claims", Map.of("quantity", 1));
    }

    private String claim(StoredRequest claim, Sale sale) {
        Reply reply = claim.send(client);
        assertThat(reply.orderId()).as("the order in %s", reply).isNotEmpty();
        reads.add(get("/orders/" + reply.orderId()).by(claim.buyerId()).in(claim.lane()));
        reads.add(get("/orders?saleId=" + sale.id()).by(claim.buyerId()).in(claim.lane()));
        return reply.orderId();
    }

    private static String written(Sale sale, String orderId) {
        eventually().until(() -> sale.client().operator().order(orderId).status() == 200);
        return orderId;
    }

    private String paidOrder(Sale sale, String buyerId) {
        String orderId = order(sale, buyerId);
        pay(orderId, "payment-of-" + buyerId, "PAID");
        return orderId;
    }

    private Reply pay(String orderId, String paymentId, String outcome) {
        Reply reply = repeated(
                notice(Map.of(
                        "type",
                        "payment.succeeded",
                        "orderId",
                        orderId,
                        "paymentId",
                        paymentId,
                        "amount",
                        NewSale.PRICE,
                        "currency",
                        NewSale.CURRENCY,
                        "method",
                        "balance")),
                200);
        assertThat(outcome).isIn(reply.text("outcome"), reply.text("originalOutcome"));
        return reply;
    }

    private Reply refund(String orderId, boolean restock) {
        return post("/admin/orders/" + orderId + "/refund", Map.of("reason", "Damaged", "restock", restock))
                .send(client)
                .expect(200);
    }

    private void settle(String orderId, Reply withRefundId, String type) {
        repeated(notice(Map.of("type", type, "orderId", orderId, "refundId", withRefundId.text("refundId"))), 200);
    }

    private Reply repeated(StoredRequest request, int status) {
        repeats.add(request);
        return request.send(client).expect(status);
    }
}
