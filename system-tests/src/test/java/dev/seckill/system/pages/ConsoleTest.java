package dev.seckill.system.pages;

import static dev.seckill.system.support.Checks.assertProblem;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import com.microsoft.playwright.options.FilePayload;
import dev.seckill.loadtest.client.Buyer;
import dev.seckill.loadtest.client.NewSale;
import dev.seckill.system.support.Sale;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import tools.jackson.databind.JsonNode;

@EnabledIfEnvironmentVariable(named = "SECKILL_CHROMIUM", matches = ".+")
class ConsoleTest extends InABrowser {
    @Test
    void aSaleIsCreatedInTheChosenZoneWithErrorsBesideTheirFieldsAndThenEdited() {
        Page page = console("/");
        button(page, "New sale").click();
        Map.of(
                        "Product id",
                        "console-1",
                        "Title",
                        "Headphones",
                        "Price",
                        "19.99",
                        "Stock",
                        "10",
                        "Starts at",
                        "2041-06-18T20:00",
                        "Ends at",
                        "2041-06-18T19:00")
                .forEach((label, text) -> field(page, label).fill(text));
        field(page, "Time zone of these times").selectOption("Asia/Shanghai");
        button(page, "Create sale").click();
        PlaywrightAssertions.assertThat(field(page, "Ends at"))
                .hasAccessibleDescription("“Ends at” must be after “Starts at”.");
        assertLooksRight(page, "new-sale");
        field(page, "Ends at").fill("2041-06-18T21:00");
        button(page, "Create sale").click();
        button(page, "Edit").click();
        var sale = new Sale(client, page.url().replaceAll(".*/sales/(\\w+).*", "$1"));

        assertThat(field(page, "Starts at").inputValue()).isEqualTo("2041-06-18T08:00");
        field(page, "Subtitle").fill("Wireless");
        button(page, "Save changes").click();
        button(page, "Edit").click();
        field(page, "Title").fill("Stale");
        sale.edit(Map.of("maxQuantity", 2)).expect(200);
        button(page, "Save changes").click();

        assertShows(page, "The sale has changed");
        assertThat(Stream.of("title", "subtitle", "price", "startsAt").map(operator.sale(sale.id())::text))
                .containsExactly("Headphones", "Wireless", "1999", "2041-06-18T12:00:00Z");
    }

    @Test
    void theLiveViewFollowsASaleAndItsControlsRunIt() {
        Sale sale = saleOf(2);
        Page page = console("/sales/" + sale.id());
        assertShows(page, "The books balance");
        assertShows(page, "Requests a second: 0");

        sale.paidOrder(newBuyer());
        sale.order(newBuyer());
        assertShows(page, "Sold1Pending payment1Queued0Available0");
        assertShows(page, "Under 5% of the stock is left");
        assertShows(page, "Accepted2");
        assertShows(page, "Kafka up");
        assertThat(operator.funnel(sale.id())
                        .json()
                        .path("replyMillis")
                        .valueStream()
                        .mapToLong(JsonNode::asLong)
                        .sum())
                .isGreaterThanOrEqualTo(2);
        assertLooksRight(page, "live");

        confirm(page, "Adjust stock", () -> field(page, "Units to add").fill("3"));
        sale.awaitBooks(3, 1, 1);
        button(page, "Pause").click();
        button(page, "Resume").click();
        button(page, "End sale").click();
        button(page, "Go back").click();
        sale.awaitState("OPEN");
        confirm(page, "End sale", () -> {});
        sale.awaitState("ENDED");
        page.setViewportSize(390, 844);
        assertShows(page, "Unsold3");
        assertLooksRight(page, "live-on-a-phone");
        assertThat(page.locator(".amount + dd").boundingBox().height)
                .as("the height of an amount, which must not be broken over two lines")
                .isEqualTo(page.locator(".figures dd").first().boundingBox().height);
    }

    @Test
    void supportFindsRefundsExportsAndRedeems() throws IOException {
        Sale sale = open(NewSale.ofVouchers(2));
        Buyer unhappy = newBuyer();
        String orderId = sale.paidOrder(unhappy).orderId();
        String code = sale.paidOrder(newBuyer()).text("redemptionCode");
        Page page = console("/orders");

        field(page, "Id").fill(unhappy.id());
        button(page, "Search").click();
        confirm(page, "Refund", () -> field(page, "Reason").fill("Changed their mind"));
        assertShows(page, "Refunding");
        assertLooksRight(page, "orders");
        go(page, "/refunds");
        assertShows(page, "Changed their mind");
        go(page, "/sales/" + sale.id() + "/orders");
        assertThat(Files.readString(page.waitForDownload(button(page, "Export orders")::click)
                        .path()))
                .contains(orderId);
        go(page, "/redeem");
        field(page, "Voucher code").fill(code);
        button(page, "Redeem").click();
        assertShows(page, "Hand over: 1 × ");
        field(page, "Voucher code").fill(code);
        button(page, "Redeem").click();
        assertShows(page, "cannot be redeemed again");
        go(page, "/audit");
        assertShows(page, "voucher.redeem");
        assertShows(page, "Reason: Changed their mind");
        assertLooksRight(page, "audit-log");
    }

    @Test
    void aBlacklistIsImportedAndItsBadLinesAreListed() {
        Page page = console("/blacklist");
        String buyerId = newBuyerId();

        for (String type : List.of("USER", "BUYER")) {
            page.locator("[type=file]")
                    .setInputFiles(new FilePayload(
                            "bans.csv", "text/csv", ("type,value\n" + type + "," + buyerId).getBytes(UTF_8)));
            button(page, "Import").click();
            assertShows(page, type.equals("USER") ? "Line 2: type must be BUYER or IP" : "1 added");
        }
        assertShows(page, buyerId);
        assertLooksRight(page, "blacklist");
        button(page, "Lift").first().click();
        page.locator("dialog [type=submit]").click();

        PlaywrightAssertions.assertThat(page.getByText(buyerId)).hasCount(0);
    }

    @Test
    void aRehearsalIsMarkedAsShadowDataAndPurged() {
        Sale sale = saleOf(7);
        sale.order(newBuyer());
        Page page = console("/sales/" + sale.id());

        confirm(page, "Rehearse", () -> {});
        assertShows(page, "SHADOW LANE");
        assertShows(page, "Pending payment0Queued0Available7");
        assertLooksRight(page, "shadow");
        confirm(page, "Purge rehearsal", () -> {});
        page.waitForURL("**/console#/");

        assertProblem(client.shadow().operator().sale(sale.id()), 404, "SALE_NOT_FOUND");
        sale.awaitBooks(6, 1, 0);
    }

    @Test
    void aReadOnlyTokenSeesNoControls() {
        Sale sale = saleOf(2);
        sale.order(newBuyer());
        Page page = desktop(stack.url() + "/console");
        field(page, "Operator's token").fill(stack.tokens().readOnly());
        button(page, "Sign in").click();
        assertShows(page, "Sign out");

        Map.of(
                        "/sales",
                        "Starts",
                        "/sales/" + sale.id(),
                        "The books balance",
                        "/sales/" + sale.id() + "/orders",
                        "Claimed",
                        "/blacklist",
                        "Blacklist")
                .forEach((route, loaded) -> {
                    go(page, route);
                    PlaywrightAssertions.assertThat(page.locator("main")).containsText(loaded);
                    assertThat(page.locator("main :is(button, [role=button])").allInnerTexts())
                            .as(route)
                            .isSubsetOf("Export orders", "Next page");
                });
    }
}
