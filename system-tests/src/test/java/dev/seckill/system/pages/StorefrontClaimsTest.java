package dev.seckill.system.pages;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Route;
import com.microsoft.playwright.assertions.LocatorAssertions;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import dev.seckill.loadtest.client.Buyer;
import dev.seckill.loadtest.client.NewSale;
import dev.seckill.system.support.Sale;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** The storefront orders only what the buyer means to order, and tells the truth when it cannot. */
@EnabledIfEnvironmentVariable(named = "SECKILL_CHROMIUM", matches = ".+")
class StorefrontClaimsTest extends InABrowser {
    @Test
    void aPriceThatRoseUnseenIsRefusedAndThenShown() {
        Sale sale = open(NewSale.withStock(1).with("price", 4_900).with("currency", "CAD"));
        Page page = storefront(newBuyer(), "/sales/" + sale.id());
        page.route("**/claims", route -> {
            sale.edit(Map.of("price", 49_000)).expect(200);
            route.resume();
        });

        button(page, "Buy now").click();

        assertShows(page, "The price has gone up");
        assertShows(page, "CA$490.00");
        sale.awaitBooks(1, 0, 0);
    }

    @Test
    void aDoubleTapMakesOneOrderAndASecondOrderIsConfirmed() {
        Sale sale = open(NewSale.withStock(5).with("onePerBuyer", false));
        Page page = storefront(newBuyer(), "/sales/" + sale.id());
        List<String> questions = answering(page, () -> false);

        button(page, "Buy now")
                .click(new Locator.ClickOptions().setClickCount(2).setDelay(150));
        button(page, "Buy another").click();

        page.waitForCondition(() -> !questions.isEmpty());
        assertThat(questions).singleElement().asString().contains("Place another?");
        sale.awaitBooks(4, 1, 0);
    }

    @Test
    void aClaimThatGaveUpIsNotSentAgainWithoutATapAndNeverForAnotherBuyer() {
        Sale sale = saleOf(2);
        Page page = phone("en-GB");
        var requests = new ApiRequests(page);
        storefront(page, newBuyer(), "/sales/" + sale.id());
        page.route("**/claims", Route::abort);
        button(page, "Buy now").click();
        assertShows(page, "The shop is not answering");
        requests.advanceUntil("POST .*", 8);
        assertShows(page, "Trying again is safe");

        page.reload();
        button(page, "Buy now").waitFor();
        assertThat(requests.matching("POST .*")).isEmpty();

        button(page, "Buy now").click();
        assertShows(page, "We keep trying");
        Buyer next = newBuyer();
        storefront(page, next, "/sales/" + sale.id());
        assertShows(page, next.id());
        button(page, "Buy now").waitFor();
        assertThat(requests.matching("POST .*")).isEmpty();
    }

    @Test
    void whileOrdersCannotBeReadAVisitorBuysAndSeesTheQueuedOrderOnBothPages() {
        Sale sale = saleOf(1);
        Page page = phone("en-GB");
        page.route(
                url -> url.contains("/api/v1/orders"),
                route -> route.fulfill(
                        new Route.FulfillOptions().setStatus(503).setBody("{\"code\": \"UNAVAILABLE\"}")));
        storefront(page, newBuyer(), "/sales/" + sale.id());

        button(page, "Buy now").click();

        assertShows(page, "Your unit is kept for you");
        assertDoesNotShow(page, "Trying again is safe");
        assertLooksRight(page, "queued-in-an-outage");
        page.getByText("My orders").click();
        page.locator("h1:text('My orders')").waitFor();
        assertShows(page, "We are writing your order");
        page.unrouteAll();
        assertShows(page, "Time left to pay");
    }

    @Test
    void anOfflinePhoneIsToldSoAndBuysOnceItIsBack() {
        Page page = storefront(newBuyer(), "/sales/" + saleOf(1).id());
        button(page, "Buy now").waitFor();

        page.context().setOffline(true);
        button(page, "Buy now").click();

        assertShows(page, "You are offline. We keep trying");
        page.context().setOffline(false);
        assertShows(page, "Time left to pay");
    }

    @Test
    void aRejectedTokenOffersSignIn() {
        Page page = phone("zh-CN");
        page.navigate(stack.url() + "/#/sales/" + saleOf(1).id() + "&token=a.b.c");

        assertShows(page, "登录已失效");
        button(page, "登录后购买").click();

        assertShows(page, "演示登录");
    }

    @Test
    void aLongTitleLeavesBuyOnTheScreenAndCancellingForGoodIsPointedOut() {
        Sale sale = open(NewSale.withStock(1).with("title", "秒杀".repeat(127)).with("allowRebuy", false));
        Page page = storefront(newBuyer(), "/sales/" + sale.id());
        page.setViewportSize(360, 640);
        List<String> questions = answering(page, () -> false);

        PlaywrightAssertions.assertThat(button(page, "Buy now"))
                .isInViewport(new LocatorAssertions.IsInViewportOptions().setRatio(1));
        assertThat(page.locator("header :is(a, button)").all())
                .isNotEmpty()
                .allMatch(control -> control.boundingBox().height >= 44);
        assertLooksRight(page, "long-title");
        button(page, "Buy now").click();
        button(page, "Cancel order").click();

        page.waitForCondition(() -> !questions.isEmpty());
        assertThat(questions.getFirst()).contains("not be able to buy in this sale again");
    }

    @Test
    void anOpenSaleComesFirstAmongHundredsThatStartLater() {
        Sale sale = open(NewSale.withStock(1).with("title", "Open today"));
        // The later sales are only in the reply, so that they do not slow the tests that share this stack.
        ObjectNode later = (ObjectNode) client.sale(sale.id()).json();
        List<ObjectNode> firstPage = IntStream.range(0, 100)
                .mapToObj(number -> later.deepCopy()
                        .put("id", "later" + number)
                        .put("title", "Later")
                        .put("state", "SCHEDULED"))
                .toList();
        Page page = phone("en-GB");
        page.route(
                url -> url.endsWith("/sales?limit=100"),
                route -> route.fulfill(new Route.FulfillOptions()
                        .setBody(JsonMapper.shared()
                                .writeValueAsString(Map.of("items", firstPage, "next", "later99")))));

        page.navigate(stack.url());

        assertShows(page, "Open today");
        assertThat(page.locator(".card").first().innerText()).contains("On sale");
    }
}
