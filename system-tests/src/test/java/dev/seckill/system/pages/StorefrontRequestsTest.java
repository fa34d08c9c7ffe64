package dev.seckill.system.pages;

import static dev.seckill.system.support.Checks.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Dialog;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Route;
import dev.seckill.loadtest.client.Buyer;
import dev.seckill.loadtest.client.NewSale;
import dev.seckill.loadtest.client.Payment;
import dev.seckill.system.support.Sale;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

/** The storefront asks only what it needs. */
@EnabledIfEnvironmentVariable(named = "SECKILL_CHROMIUM", matches = ".+")
class StorefrontRequestsTest extends InABrowser {
    /** Longer than any interval of a sale, an entry or an unpaid order. */
    private static final Duration A_WHILE = Duration.ofSeconds(20);

    private static final String SALE_READ = "GET /sales/\\w+";
    private static final String ORDER_READ = "GET /orders/\\w+";

    private Page page;
    private ApiRequests requests;
    private Buyer buyer;

    @BeforeEach
    void openAPhone() {
        page = phone("en-GB");
        requests = new ApiRequests(page);
        buyer = newBuyer();
    }

    @Test
    void aVisitorWhoComesBeforeTheStartReadsNoOrderAndNoEntryUpToTheEnd() {
        Sale sale = open(NewSale.drawOf(1));
        visit(sale);
        assertShows(page, "Enter the draw");

        operator.startNow(sale.id()).expect(200);
        assertShows(page, "Join the waitlist");
        operator.end(sale.id()).expect(200);
        assertShows(page, "Ended");
        requests.advance(A_WHILE);

        assertThat(requests.buyerReads()).isEmpty();
    }

    @Test
    void aVisitorWhoComesAfterTheStartReadsOnceAndARefusalAddsNothing() {
        Sale sale = open(NewSale.withStock(1).with("waitlist", true));
        operator.banBuyer(buyer.id()).expect(201);
        Sale other = open(NewSale.withStock(1_000).with("onePerBuyer", false));
        eventually()
                .until(() -> buyer.fromNewAddress()
                        .send(other.claimRequest()
                                .idempotencyKey(UUID.randomUUID().toString()))
                        .code()
                        .equals("BLACKLISTED"));
        visit(sale);

        button(page, "Buy now").click();
        assertShows(page, "You cannot take part");
        requests.advance(A_WHILE);

        assertThat(requests.buyerReads()).containsExactly(lookupIn(sale));
        assertThat(requests.matching("POST .*")).hasSize(1);
    }

    @Test
    void aLoserWhoWasOnlyToldToSlowDownReadsNothing() {
        Sale sale = visitBeforeTheStart();
        AtomicInteger tries = new AtomicInteger();
        page.route("**/claims", route -> {
            if (tries.incrementAndGet() == 1) {
                sale.order(newBuyer());
                tooManyRequests(route, 1);
            } else {
                route.resume();
            }
        });

        button(page, "Buy now").click();
        assertShows(page, "Unpaid units may come back");
        requests.advance(A_WHILE);

        assertThat(requests.buyerReads()).isEmpty();
    }

    @Test
    void aBuyerWhoseReplyWasLostFindsTheirOrderAlthoughTheRetryIsRefused() {
        Sale sale = visitBeforeTheStart();
        AtomicInteger tries = new AtomicInteger();
        page.route("**/claims", route -> {
            if (tries.incrementAndGet() == 1) {
                sale.order(buyer);
                operator.pause(sale.id()).expect(200);
                sale.awaitState("PAUSED");
                route.abort();
            } else {
                route.resume();
            }
        });

        button(page, "Buy now").click();

        assertShows(page, "Time left to pay");
        assertThat(tries).hasValue(2);
        assertThat(requests.matching("GET /orders\\?.*")).hasSize(1);
    }

    @Test
    void aWinnerWaitsForTheirOrderInOneReadAndStopsReadingOnceItIsPaid() {
        visitBeforeTheStart();

        button(page, "Buy now").click();
        assertShows(page, "Time left to pay");
        assertThat(requests.matching(ORDER_READ))
                .filteredOn(read -> read.prefer().equals("wait=10"))
                .hasSize(1);
        String orderId = requests.buyerReads().getFirst().substring("GET /orders/".length());
        payments.report(Payment.of(orderId, NewSale.PRICE)).expect(200);
        assertShows(page, "Paid. Thank you!");
        int reads = requests.buyerReads().size();
        requests.advance(A_WHILE);

        assertThat(requests.buyerReads()).hasSize(reads).containsOnly("GET /orders/" + orderId);
    }

    @Test
    void theListOfOrdersIsReadOnceAndOnlyOnItsOwnPage() {
        String orderId = saleOf(1).order(buyer);
        storefront(page, buyer, "/");
        assertShows(page, "Phone");
        assertThat(requests.buyerReads()).isEmpty();

        page.getByText("My orders").click();
        assertShows(page, "Time left to pay");
        requests.advanceUntil(ORDER_READ, 2);
        page.onDialog(Dialog::accept);
        button(page, "Cancel order").click();
        assertShows(page, "This order was cancelled");

        assertThat(requests.buyerReads())
                .containsOnly("GET /orders?limit=50", "GET /orders/" + orderId)
                .containsOnlyOnce("GET /orders?limit=50");
    }

    @Test
    void anEntrantSeesTheirEntryAfterAReloadAndReadsNothingAfterLeaving() {
        Sale sale = open(NewSale.drawOf(1));
        visit(sale);
        button(page, "Enter the draw").click();
        assertShows(page, "You are in");

        page.reload();
        page.onDialog(Dialog::accept);
        button(page, "Leave the line").click();
        assertShows(page, "Enter the draw");
        assertThat(requests.buyerReads()).containsOnly("GET /sales/" + sale.id() + "/entry");
        page.reload();
        assertShows(page, "Enter the draw");

        assertThat(requests.buyerReads()).isEmpty();
    }

    @Test
    void aHiddenTabAsksNothingAndCatchesUpWhenItIsShown() {
        Sale sale = saleOf(1);
        String orderId = sale.order(buyer);
        visit(sale);
        assertShows(page, "Time left to pay");
        requests.advanceUntil(ORDER_READ, 1);

        requests.setHidden(true);
        int sent = requests.matching(".*").size();
        payments.report(Payment.of(orderId, NewSale.PRICE)).expect(200);
        requests.advance(A_WHILE);
        assertThat(requests.matching(".*")).hasSize(sent);
        requests.setHidden(false);

        assertShows(page, "Paid. Thank you!");
    }

    @Test
    void aSaleThatStaysTheSameIsReadLessOftenAndAnEndedOneNotAtAll() {
        Sale sale = open(NewSale.withStock(1).startsAt(Instant.now().plusSeconds(1_800)));
        visit(sale);
        assertShows(page, "Coming soon");

        requests.advanceUntil(SALE_READ, 6);
        assertThat(requests.gapsBetween(SALE_READ).get(4)).isGreaterThanOrEqualTo(Duration.ofSeconds(10));
        operator.end(sale.id()).expect(200);
        assertShows(page, "Ended");
        int reads = requests.matching(SALE_READ).size();
        requests.advance(A_WHILE);

        assertThat(requests.matching(SALE_READ)).hasSize(reads);
    }

    @Test
    void aLimitedReadWaitsForRetryAfterThenBacksOffAndKeepsNobodyFromBuying() {
        Sale sale = saleOf(1);
        AtomicInteger tries = new AtomicInteger();
        page.route(
                url -> url.contains("/orders?"),
                route -> tooManyRequests(route, tries.incrementAndGet() == 1 ? 12 : 1));
        visit(sale);
        assertShows(page, "It is very busy");

        requests.setHidden(true);
        requests.setHidden(false);
        requests.advanceUntil("GET /orders.*", 4);

        assertThat(requests.gapsBetween("GET /orders.*").subList(0, 3))
                .zipSatisfy(
                        List.of(12, 2, 4),
                        (gap, seconds) -> assertThat(gap).isGreaterThanOrEqualTo(Duration.ofSeconds(seconds)));
        assertLooksRight(page, "busy");
        button(page, "Buy now").click();
        assertShows(page, "Time left to pay");
    }

    private void visit(Sale sale) {
        storefront(page, buyer, "/sales/" + sale.id());
    }

    /** Opens the page of a sale of one unit, and then starts the sale. */
    private Sale visitBeforeTheStart() {
        Sale sale = open(NewSale.withStock(1).startsAt(Instant.now().plusSeconds(1_800)));
        visit(sale);
        button(page, "Coming soon").waitFor();
        sale.edit(Map.of("startsAt", Instant.now().minusSeconds(60).toString())).expect(200);
        return sale;
    }

    private static String lookupIn(Sale sale) {
        return "GET /orders?saleId=" + sale.id() + "&limit=20";
    }

    private static void tooManyRequests(Route route, int retryAfterSeconds) {
        route.fulfill(new Route.FulfillOptions()
                .setStatus(429)
                .setHeaders(Map.of("Retry-After", "" + retryAfterSeconds))
                .setBody("{\"code\": \"RATE_LIMITED\"}"));
    }
}
