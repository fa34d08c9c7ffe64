package dev.seckill.system.pages;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import dev.seckill.loadtest.client.Buyer;
import dev.seckill.loadtest.client.NewSale;
import dev.seckill.loadtest.client.Payment;
import dev.seckill.loadtest.client.Request;
import dev.seckill.system.support.Sale;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

/** An open page of the storefront follows what happens elsewhere. */
@EnabledIfEnvironmentVariable(named = "SECKILL_CHROMIUM", matches = ".+")
class StorefrontRefreshTest extends InABrowser {
    @Test
    void aLoserOfADrawIsToldWhenTheyWinAfterAll() {
        Sale sale = open(NewSale.drawOf(1).with("price", 0));
        sale.enter(newBuyer(), 1).expect(202);
        operator.startNow(sale.id()).expect(200);
        sale.awaitBooks(0, 0, 1);
        Page page = phone("en-GB");
        var requests = new ApiRequests(page);
        Buyer loser = newBuyer();
        storefront(page, loser, "/sales/" + sale.id());
        button(page, "Join the waitlist").click();
        assertShows(page, "Not this time");

        operator.adjustStock(sale.id(), 1, "more").expect(200);
        sale.awaitWin(loser);
        requests.advance(Duration.ofSeconds(15));

        assertShows(page, "Paid. Thank you!");
    }

    @Test
    void aVoucherOutlivesItsSaleAndLosesItsCodeWhenItIsUsedOrLapses() {
        Sale used = open(NewSale.ofVouchers(1).with("title", "Dinner for two"));
        Sale lapsing = open(NewSale.ofVouchers(1));
        Buyer buyer = newBuyer();
        String code = used.paidOrder(buyer).text("redemptionCode");
        lapsing.paidOrder(buyer);
        operator.send(Request.post(used.route("/unpublish"))).expect(200);
        Page page = storefront(buyer, "/vouchers");
        assertShows(page, "Dinner for two");
        PlaywrightAssertions.assertThat(button(page, "Ask for a refund")).hasCount(2);

        operator.send(Request.post("/admin/redemptions").json(Map.of("code", code)))
                .expect(200);
        lapsing.edit(Map.of("validUntil", Instant.now().minusSeconds(1).toString()))
                .expect(200);

        assertShows(page, "This voucher has been used");
        assertShows(page, "This voucher is no longer valid");
        assertDoesNotShow(page, "Show this code");
        assertLooksRight(page, "used-vouchers");
    }

    @Test
    void theEndOfTheTimeToPayAndALatePaymentAreBothMentioned() {
        Sale sale =
                open(NewSale.withStock(1).expiringAfter(Duration.ofSeconds(1)).with("holdExpiry", true));
        Buyer buyer = newBuyer();
        String orderId = sale.order(buyer);
        Page page = storefront(buyer, "/orders");
        assertShows(page, "The time to pay is over");
        assertDoesNotShow(page, "Pay in time");

        buyer.cancel(orderId).expect(200);
        payments.report(Payment.of(orderId, NewSale.PRICE)).expect(200);

        assertShows(page, "A payment of CN¥199.00 could not be used for this order. It will be returned");
        assertLooksRight(page, "late-payment");
    }

    @Test
    void aRefusalAsSoldOutGoesWhenAUnitComesBack() {
        Sale sale = saleOf(1);
        Page page = storefront(newBuyer(), "/sales/" + sale.id());
        page.route("**/claims", route -> {
            sale.order(newBuyer());
            route.resume();
        });
        button(page, "Buy now").click();
        assertShows(page, "Unpaid units may come back");

        operator.adjustStock(sale.id(), 1, "more").expect(200);

        assertDoesNotShow(page, "Sold out");
        assertShows(page, "Buy now");
    }
}
