package dev.seckill.system.support;

import static dev.seckill.system.support.Checks.assertProblem;
import static dev.seckill.system.support.Checks.eventually;
import static dev.seckill.system.support.Checks.promptly;
import static dev.seckill.system.support.Traffic.answered;
import static dev.seckill.system.support.Traffic.onThreads;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.loadtest.client.Books;
import dev.seckill.loadtest.client.Buyer;
import dev.seckill.loadtest.client.NewSale;
import dev.seckill.loadtest.client.Payment;
import dev.seckill.loadtest.client.Reply;
import dev.seckill.loadtest.client.Request;
import dev.seckill.loadtest.client.SeckillClient;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** One sale, as a test sees it through one gateway and in one lane. */
public record Sale(SeckillClient client, String id) {
    public static Sale open(SeckillClient client, NewSale terms) {
        return new Sale(client, client.operator().open(terms));
    }

    /** Returns the number of the order database, which is encoded in the order's id. */
    public static int databaseOf(String orderId) {
        return Integer.parseInt(orderId, 9, 11, 36);
    }

    /** The number of the table in that database. */
    public static int tableOf(String orderId) {
        return Integer.parseInt(orderId, 11, 12, 36);
    }

    /** Returns a well-formed order id of the same sale that no claim has been given. */
    public static String unusedIdLike(String orderId) {
        return orderId.substring(0, 20) + "0".repeat(12);
    }

    /** Waits until the gateway has heard of the sale. */
    public Sale known() {
        eventually().until(() -> client.sale(id).status() == 200);
        return this;
    }

    public Sale through(SeckillClient other) {
        return new Sale(other, id).known();
    }

    public Buyer newBuyer() {
        return client.buyer(AbstractStackTest.newBuyerId());
    }

    public Request claimRequest() {
        return Request.post("/sales/" + id + "/claims");
    }

    /** Claims one unit from a new address, so that the per-address rate limit does not apply. */
    public Reply claim(Buyer buyer) {
        return claim(buyer, 1);
    }

    public Reply claim(Buyer buyer, int quantity) {
        return answered(() -> buyer.fromNewAddress().claim(id, quantity));
    }

    public Reply enter(Buyer buyer, int quantity) {
        return answered(() -> buyer.fromNewAddress().enter(id, quantity));
    }

    /** Returns the id of the order that the line wins for the buyer, once the ledger has written it. */
    public String awaitWin(Buyer buyer) {
        String orderId = promptly().until(() -> buyer.standing(id).orderId(), won -> !won.isEmpty());
        eventually().until(() -> client.operator().order(orderId).status() == 200);
        return orderId;
    }

    public void awaitPosition(Buyer buyer, int position) {
        promptly()
                .untilAsserted(
                        () -> assertThat(buyer.standing(id).text("position")).isEqualTo("" + position));
    }

    /** Buys a unit, and returns the order's id once the ledger has written it. */
    public String order(Buyer buyer) {
        return order(buyer, 1);
    }

    public String order(Buyer buyer, int quantity) {
        Reply reply = claim(buyer, quantity);
        assertThat(reply.orderId()).as("the order in %s", reply).isNotEmpty();
        eventually().until(() -> client.operator().order(reply.orderId()).status() == 200);
        return reply.orderId();
    }

    /** Each buyer buys a unit. Returns the orders' ids in the same order, once the ledger has written them all. */
    public List<String> orders(List<Buyer> buyers) {
        List<String> ids = onThreads(32, buyers, buyer -> claim(buyer).orderId());
        assertThat(ids).doesNotContain("");
        eventually().until(() -> Set.copyOf(orderIds()).containsAll(ids));
        return ids;
    }

    /** Buys a unit and pays for it. Returns the order as its buyer then sees it. */
    public Reply paidOrder(Buyer buyer) {
        String orderId = order(buyer);
        client.payments().report(Payment.of(buyer.order(orderId))).expect(200);
        return buyer.order(orderId).expect(200);
    }

    /** A route of this sale under {@code /admin}. */
    public String route(String rest) {
        return "/admin/sales/" + id + rest;
    }

    public Reply edit(Map<String, ?> patch) {
        return client.operator().send(Request.patch(route("")).json(patch));
    }

    public Reply books() {
        return answered(() -> client.operator().send(Request.get(route("/books"))))
                .expect(200);
    }

    /** New buyers buy one unit each until they are told that it is sold out. Returns how many did. */
    public int buyTheRest() {
        for (int bought = 0; ; bought++) {
            Reply reply = claim(newBuyer());
            if (reply.orderId().isEmpty()) {
                assertProblem(reply, 409, "SOLD_OUT");
                return bought;
            }
            assertThat(bought).as("units bought with no end in sight").isLessThan(1_000);
        }
    }

    public String statusOf(String orderId) {
        return answered(() -> client.operator().order(orderId)).text("status");
    }

    public void awaitStatus(String orderId, String status) {
        eventually().untilAsserted(() -> assertThat(statusOf(orderId)).isEqualTo(status));
    }

    /** Waits until the gateway shows the sale in this state. */
    public void awaitState(String state) {
        promptly().untilAsserted(() -> assertThat(client.sale(id).text("state")).isEqualTo(state));
    }

    public void awaitRemaining(int units) {
        promptly()
                .untilAsserted(
                        () -> assertThat(client.sale(id).number("remaining")).isEqualTo(units));
    }

    /** Waits for balanced books with nothing queued or unsold, whose stock is the sum of these. */
    public void awaitBooks(int available, int pendingPayment, int sold) {
        awaitBooks(new Books(available + pendingPayment + sold, available, 0, pendingPayment, sold, 0, true));
    }

    public void awaitBooks(Books expected) {
        eventually().untilAsserted(() -> assertThat(client.operator().books(id)).isEqualTo(expected));
    }

    public List<String> orderIds() {
        return client.operator().orders(id).stream()
                .map(order -> order.path("orderId").asString())
                .toList();
    }

    /** Claims counted by the gateways, by outcome. Outcomes that never came are left out. */
    public Map<String, Long> funnel() {
        return client.operator()
                .funnel(id)
                .expect(200)
                .json()
                .path("outcomes")
                .propertyStream()
                .filter(outcome -> outcome.getValue().asLong() > 0)
                .collect(toMap(Map.Entry::getKey, outcome -> outcome.getValue().asLong()));
    }
}
