package dev.seckill.system.pages;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import dev.seckill.loadtest.client.Reply;
import dev.seckill.system.support.Sale;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

@EnabledIfEnvironmentVariable(named = "SECKILL_CHROMIUM", matches = ".+")
class SaleFormTest extends InABrowser {
    @Test
    void aTimeTakesTheOffsetOfItsOwnDayAndEnterCreatesNothing() {
        String product = newBuyerId() + "-summer";
        Page page = filledIn(product);
        field(page, "Starts at").fill("2041-03-10T02:30");
        field(page, "Title").press("Enter");
        assertThat(page.locator("[aria-busy=true], [aria-invalid=true]").count())
                .isZero();

        button(page, "Create sale").click();
        assertShows(page, "That time does not exist in this zone");
        field(page, "Starts at").fill("2041-01-10T20:00");
        button(page, "Create sale").click();

        assertShows(page, "Saved as a draft");
        JsonNode sale = operator.list("/admin/sales?q=" + product).getFirst();
        assertThat(Stream.of("startsAt", "endsAt").map(name -> sale.path(name).asString()))
                .containsExactly("2041-01-11T01:00:00Z", "2041-06-19T01:00:00Z");
        confirm(page, "Delete draft", () -> {});
        assertShows(page, "The draft is deleted");
        assertThat(operator.list("/admin/sales?q=" + product)).isEmpty();
    }

    @Test
    void anotherZoneAndAColleaguesTopUpChangeNoTimeAndEndingNowIsConfirmed() {
        Sale sale = saleOf(1);
        Reply before = operator.sale(sale.id());
        Page page = console("/sales/" + sale.id() + "/edit");
        List<String> questions = answering(page, () -> false);
        field(page, "Time zone of these times").selectOption("Asia/Tokyo");
        field(page, "Subtitle").fill("Blue");
        operator.adjustStock(sale.id(), 5, "top-up").expect(200);

        button(page, "Save changes").click();

        assertShows(page, "The sale is saved");
        assertThat(Stream.of("startsAt", "endsAt", "subtitle").map(operator.sale(sale.id())::text))
                .containsExactly(before.text("startsAt"), before.text("endsAt"), "Blue");
        button(page, "Edit").click();
        field(page, "Starts at").fill("2020-01-01T00:00");
        field(page, "Ends at").fill("2020-01-02T00:00");
        button(page, "Save changes").click();
        page.waitForCondition(() -> !questions.isEmpty());
        assertThat(questions).singleElement().asString().contains("This ends the sale now");
        assertThat(operator.sale(sale.id()).text("state")).isEqualTo("OPEN");
    }

    @ParameterizedTest
    @CsvSource({"Price, 29.99, price, 2999", "Stock, 20, stock, 20"})
    void aFormThatIsCorrectedAfterALostReplyLeavesOneSale(String label, String typed, String name, int stored) {
        String product = newBuyerId() + "-lost";
        Page page = filledIn(product);
        field(page, "Draft").uncheck();
        page.route(
                "**/admin/sales",
                route -> {
                    route.fetch();
                    route.abort();
                },
                new Page.RouteOptions().setTimes(1));
        button(page, "Create sale").click();
        assertShows(page, "the outcome is unknown");

        field(page, label).fill(typed);
        button(page, "Create sale").click();

        assertShows(page, "The sale is saved");
        assertThat(operator.list(
                        "/admin/sales?q=" + product, sale -> sale.path(name).asInt()))
                .containsExactly(stored);
    }

    @Test
    void aQuickDrawTakesEntriesFromTheStartThatWasTyped() {
        String product = newBuyerId() + "-quick";
        Page page = filledIn(product);
        field(page, "Time zone of these times").selectOption("Asia/Shanghai");
        field(page, "Mode").selectOption("QUICK_DRAW");
        field(page, "Seconds in which taps are shuffled").waitFor();
        assertLooksRight(page, "quick-draw-form");

        button(page, "Create sale").click();

        assertShows(page, "Saved as a draft");
        assertThat(operator.list(
                        "/admin/sales?q=" + product,
                        sale -> Stream.of("mode", "entriesOpenAt", "startsAt")
                                .map(name -> sale.path(name).asString())
                                .toList()))
                .containsExactly(List.of("DRAW", "2041-06-18T12:00:00Z", "2041-06-18T12:00:05Z"));
    }

    private Page filledIn(String product) {
        Page page = console("/sales/new");
        field(page, "Product id").fill(product);
        field(page, "Title").fill("Headphones");
        field(page, "Price").fill("19.99");
        field(page, "Stock").fill("10");
        field(page, "Starts at").fill("2041-06-18T20:00");
        field(page, "Ends at").fill("2041-06-18T21:00");
        return page;
    }
}
