package dev.seckill.system.shadow;

import static dev.seckill.system.support.Checks.assertNamesField;
import static dev.seckill.system.support.Checks.assertProblem;
import static dev.seckill.system.support.Checks.eventually;
import static dev.seckill.system.support.Checks.promptly;
import static dev.seckill.system.support.Traffic.answered;
import static dev.seckill.system.support.Traffic.repeatFor;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.loadtest.client.Buyer;
import dev.seckill.loadtest.client.Lane;
import dev.seckill.loadtest.client.NewSale;
import dev.seckill.loadtest.client.Operator;
import dev.seckill.loadtest.client.Payment;
import dev.seckill.loadtest.client.Reply;
import dev.seckill.loadtest.client.Request;
import dev.seckill.loadtest.client.SeckillClient;
import dev.seckill.loadtest.client.SimulatedAddresses;
import dev.seckill.system.support.AbstractSingleInstanceTest;
import dev.seckill.system.support.Sale;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RehearsalTest extends AbstractSingleInstanceTest {
    private static final String PRESSURE_TEST = "X-Pressure-Test";

    private SeckillClient shadow;

    @BeforeAll
    void enterTheShadowLane() {
        shadow = client.shadow();
    }

    @Test
    void shadowBuyingPayingAndExpiryLeaveTheRealSideUntouched() {
        Sale real = open(NewSale.withStock(4).expiringAfter(Duration.ofSeconds(8)));
        Sale twin = rehearse(real);
        List<String> realOrders = new ArrayList<>();

        for (String buyerId : List.of("payer", "quitter")) {
            String shadowOrder = twin.order(shadow.buyer(buyerId));
            String realOrder = real.order(client.buyer(buyerId));
            realOrders.add(realOrder);
            assertThat(pay(shadow, realOrder)).isEqualTo("UNMATCHED");
            assertThat(pay(client, realOrder)).isEqualTo("PAID");
            assertProblem(client.buyer(buyerId).order(shadowOrder), 404, "ORDER_NOT_FOUND");
            assertProblem(shadow.buyer(buyerId).cancel(realOrder), 404, "ORDER_NOT_FOUND");
            if (buyerId.equals("payer")) {
                assertThat(pay(shadow, shadowOrder)).isEqualTo("PAID");
            } else {
                shadow.buyer(buyerId).cancel(shadowOrder).expect(200);
            }
        }
        eventually().until(() -> real.funnel().containsKey("ACCEPTED"));
        Map<String, Map<String, String>> realBuckets = contentsOf(real);
        twin.awaitRemaining(3);
        assertThat(twin.buyTheRest()).isEqualTo(3);
        twin.awaitState("SOLD_OUT");
        real.awaitState("OPEN");
        twin.awaitBooks(3, 0, 1);

        real.awaitBooks(2, 0, 2);
        assertThat(real.orderIds()).isEqualTo(realOrders);
        assertThat(operator.refunds(real.id())).isEmpty();
        assertThat(real.funnel()).isEqualTo(Map.of("ACCEPTED", 2L));
        assertThat(contentsOf(real)).isEqualTo(realBuckets);
        assertThat(real.buyTheRest()).isEqualTo(2);
    }

    @Test
    void shadowBansLimitsAndPausesDoNotReachRealBuyers() {
        Sale real = saleOf(1_000);
        Sale twin = rehearse(real);
        Buyer buyer = newBuyer();
        Request fromTheSameAddress = twin.claimRequest().header("X-Pressure-Test-Address", buyer.address());

        shadow.operator().banBuyer(buyer.id()).expect(201);
        promptly().untilAsserted(() -> assertProblem(twin.claim(shadow.buyer(buyer.id()), 0), 403, "BLACKLISTED"));
        repeatFor(Duration.ZERO, "IP_LIMITED", number -> twin.newBuyer().send(fromTheSameAddress));
        buyer.claim(real.id()).expect(202);

        shadow.operator().pause(twin.id()).expect(200);
        twin.awaitState("PAUSED");
        real.order(newBuyer());
    }

    @Test
    void aRehearsalOpensNowThoughTheRealSaleIsYetToCome() {
        Sale real = open(NewSale.withStock(2).startsAt(Instant.now().plus(Duration.ofMinutes(30))));

        assertThat(rehearse(real).buyTheRest()).isEqualTo(2);

        assertProblem(real.claim(newBuyer()), 409, "NOT_STARTED");
        real.awaitBooks(2, 0, 0);
    }

    @Test
    void aShadowOperatorMayScheduleARehearsal() {
        Sale real = saleOf(2);
        String startsAt = Instant.now()
                .plus(Duration.ofMinutes(10))
                .truncatedTo(ChronoUnit.SECONDS)
                .toString();

        Reply created = shadow.operator().send(Request.post(rehearsalOf(real)).json(Map.of("startsAt", startsAt)));

        assertThat(created.expect(201).text("startsAt")).isEqualTo(startsAt);
        Sale twin = real.through(shadow);
        assertProblem(twin.claim(twin.newBuyer()), 409, "NOT_STARTED");
    }

    @Test
    void aPurgedRehearsalStartsAfreshAndTheRealSaleKeepsItsOrders() {
        Sale real = saleOf(2);
        String realOrder = real.order(client.buyer("ann"));
        Sale twin = rehearse(real);
        String purged = twin.order(shadow.buyer("ann"));
        twin.buyTheRest();
        twin.awaitState("SOLD_OUT");

        answered(() -> operator.send(Request.delete(rehearsalOf(real)))).expect(204);

        promptly().untilAsserted(() -> assertProblem(shadow.sale(real.id()), 404, "SALE_NOT_FOUND"));
        assertProblem(shadow.operator().order(purged), 404, "ORDER_NOT_FOUND");
        assertThat(redis.keysOf(Lane.SHADOW, real)).isEmpty();
        rehearse(real).awaitRemaining(2);
        assertThat(twin.order(shadow.buyer("ann"))).isNotEqualTo(purged);
        twin.awaitBooks(1, 1, 0);
        assertThat(real.orderIds()).containsExactly(realOrder);
        real.awaitBooks(1, 1, 0);
    }

    @ParameterizedTest
    @ValueSource(strings = {PRESSURE_TEST, "X-Seckill-Caller", "close, x-pressure-test, authorization"})
    void namingAHeaderInConnectionDoesNotMakeARequestReal(String connection) {
        Sale real = saleOf(1);
        Sale twin = rehearse(real);

        Reply reply = twin.newBuyer().send(twin.claimRequest().header("Connection", connection));

        assertThat(reply.status()).as("%s", reply).isIn(202, 400, 401);
        twin.awaitBooks(reply.status() == 202 ? 0 : 1, reply.status() == 202 ? 1 : 0, 0);
        real.awaitBooks(1, 0, 0);
    }

    @Test
    void theHeaderAndTheTokenMustAgree() {
        Sale real = saleOf(2);
        Sale twin = rehearse(real);
        Buyer testTokenAlone = new Buyer(client, "ann", stack.tokens().shadowBuyer("ann"), SimulatedAddresses.next());

        assertProblem(newBuyer().send(marked(real, "true")), 401, "UNAUTHENTICATED");
        assertProblem(testTokenAlone.claim(real.id()), 401, "UNAUTHENTICATED");
        assertProblem(testTokenAlone.send(marked(real, "false")), 401, "UNAUTHENTICATED");
        assertProblem(new Operator(client, stack.tokens().shadowAdmin()).end(real.id()), 401, "UNAUTHENTICATED");
        assertProblem(new Operator(shadow, operator.token()).end(real.id()), 401, "UNAUTHENTICATED");
        assertNamesField(newBuyer().send(marked(real, "yes")), PRESSURE_TEST);
        assertNamesField(newBuyer().send(marked(real, "false").header(PRESSURE_TEST, "true")), PRESSURE_TEST);
        real.awaitBooks(2, 0, 0);

        testTokenAlone.send(marked(real, "TRUE")).expect(202);
        twin.awaitBooks(1, 1, 0);
        newBuyer().send(marked(real, "false")).expect(202);
        real.awaitBooks(1, 1, 0);
    }

    @Test
    void theRealAuditLogShowsAPurgeMadeFromTheShadowLane() {
        Sale real = saleOf(1);
        operator.send(Request.post(real.route("/rehearsal"))).expect(201);

        shadow.operator().send(Request.delete(real.route("/rehearsal"))).expect(204);

        assertThat(operator.send(Request.get("/admin/audit-log")).json().path("items"))
                .filteredOn(entry -> entry.path("target").asString().equals(real.id())
                        && entry.path("details").has("lane"))
                .extracting(entry -> entry.path("action").asString() + " "
                        + entry.at("/details/lane").asString())
                .containsExactly("rehearsal.purge shadow", "rehearsal.open real");
    }

    @Test
    void aSaleOfOneLaneIsUnknownInTheOther() {
        Sale shadowOnly = Sale.open(shadow, NewSale.withStock(1));
        Sale realOnly = saleOf(1);

        assertProblem(newBuyer().claim(shadowOnly.id()), 404, "SALE_NOT_FOUND");
        assertProblem(operator.sale(shadowOnly.id()), 404, "SALE_NOT_FOUND");
        assertProblem(shadow.buyer("ann").claim(realOnly.id()), 404, "SALE_NOT_FOUND");
    }

    private Sale rehearse(Sale real) {
        answered(() -> operator.send(Request.post(rehearsalOf(real)))).expect(201);
        return real.through(shadow);
    }

    private Map<String, Map<String, String>> contentsOf(Sale real) {
        return redis.keysOf(Lane.REAL, real).stream().collect(toMap(key -> key, redis.commands()::hgetall));
    }

    private static String pay(SeckillClient lane, String orderId) {
        return lane.payments().report(Payment.of(orderId, NewSale.PRICE)).text("outcome");
    }

    private static Request marked(Sale sale, String value) {
        return sale.claimRequest().header(PRESSURE_TEST, value);
    }

    private static String rehearsalOf(Sale sale) {
        return "/admin/sales/" + sale.id() + "/rehearsal";
    }
}
