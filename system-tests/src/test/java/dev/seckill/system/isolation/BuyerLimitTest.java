package dev.seckill.system.isolation;

import static dev.seckill.system.support.Checks.assertProblem;
import static dev.seckill.system.support.Checks.promptly;
import static dev.seckill.system.support.RawConnections.burst;
import static dev.seckill.system.support.Traffic.atOnce;
import static java.util.Collections.nCopies;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.loadtest.client.Await;
import dev.seckill.loadtest.client.Buyer;
import dev.seckill.loadtest.client.Lane;
import dev.seckill.loadtest.client.NewSale;
import dev.seckill.loadtest.client.Reply;
import dev.seckill.loadtest.client.Request;
import dev.seckill.system.support.AbstractTwoInstanceTest;
import dev.seckill.system.support.Metrics;
import dev.seckill.system.support.Requests;
import dev.seckill.system.support.Sale;
import dev.seckill.system.support.Stopwatch;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class BuyerLimitTest extends AbstractTwoInstanceTest {
    private static final int PER_SECOND = 20;
    private static final int BURST = 40;
    private static final int TOO_MANY = 200;

    private static final Request MY_ORDERS = Request.get("/orders");

    private Sale sale;
    private List<Request> limitedRoutes;

    @BeforeAll
    void openASale() {
        sale = open(NewSale.withStock(100).with("waitlist", true));
        String order = "/orders/" + sale.order(newBuyer());
        String entry = "/sales/" + sale.id() + "/entry";
        limitedRoutes = List.of(
                MY_ORDERS,
                Request.get("/orders?saleId=" + sale.id()),
                Request.get(order),
                Request.post(order + "/cancel"),
                Request.post(order + "/refund"),
                Request.get(entry),
                Request.delete(entry));
    }

    List<Request> limitedRoutes() {
        return limitedRoutes;
    }

    @ParameterizedTest
    @MethodSource("limitedRoutes")
    void aBuyerGetsABurstOf40AndThen20ASecond(Request request) {
        assertLimited(newBuyer(), nCopies(TOO_MANY, request));
    }

    @Test
    void theRoutesShareOneLimit() {
        assertLimited(
                newBuyer(),
                limitedRoutes.stream()
                        .flatMap(request -> nCopies(BURST, request).stream())
                        .toList());
    }

    @Test
    void refusalsAreCountedAndTheBuyerIsServedAgainAfterRetryAfter() {
        var metrics = new Metrics(stack, client);
        double before = metrics.refusedBy("buyer", Lane.REAL);
        Buyer buyer = newBuyer();

        List<Reply> refusals = assertLimited(buyer, nCopies(TOO_MANY, MY_ORDERS));
        Await.elapse(Duration.ofSeconds(
                Long.parseLong(refusals.getLast().header("Retry-After").orElseThrow())));

        buyer.orders().expect(200);
        promptly()
                .untilAsserted(
                        () -> assertThat(metrics.refusedBy("buyer", Lane.REAL)).isEqualTo(before + refusals.size()));
    }

    @Test
    void anotherBuyerTheOtherLaneAndAnotherGatewayEachHaveALimitOfTheirOwn() {
        List<Function<Buyer, Buyer>> others = List.of(
                buyer -> newBuyer().from(buyer.address()),
                buyer -> client.shadow().buyer(buyer.id()),
                buyer -> secondGateway().buyer(buyer.id()));

        for (Function<Buyer, Buyer> other : others) {
            Buyer buyer = newBuyer();
            assertLimited(buyer, nCopies(TOO_MANY, MY_ORDERS));

            assertThat(atOnce(nCopies(BURST, other.apply(buyer)), Buyer::orders))
                    .extracting(Reply::status)
                    .contains(200)
                    .doesNotContain(429);
        }
    }

    @Test
    void aBuyerWhoIsPastTheLimitCanStillClaimAndEnter() {
        Sale draw = open(NewSale.drawOf(1));
        Buyer buyer = newBuyer();
        assertLimited(buyer, nCopies(TOO_MANY, MY_ORDERS));

        assertThat(atOnce(nCopies(2 * BURST, buyer), sale::claim))
                .extracting(Reply::orderId)
                .doesNotContain("");
        assertThat(atOnce(nCopies(2 * BURST, buyer), same -> draw.enter(same, 1)))
                .extracting(Reply::status)
                .containsOnly(202);
    }

    /** Sends the requests at once, and returns the refusals. */
    private List<Reply> assertLimited(Buyer buyer, List<Request> requests) {
        var sending = new Stopwatch();
        List<Reply> replies = burst(
                stack,
                requests.stream().map(request -> Requests.by(buyer, request)).toList());
        int allowed = BURST + (int) Math.ceil(PER_SECOND * sending.seconds());

        List<Reply> refusals =
                replies.stream().filter(reply -> reply.status() == 429).toList();
        assertThat(refusals).isNotEmpty().allSatisfy(reply -> assertProblem(reply, 429, "RATE_LIMITED"));
        assertThat(replies.size() - refusals.size()).as("the requests let in").isBetween(BURST, allowed);
        return refusals;
    }
}
