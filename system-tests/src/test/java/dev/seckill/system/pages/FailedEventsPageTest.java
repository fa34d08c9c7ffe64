package dev.seckill.system.pages;

import static dev.seckill.system.support.Checks.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Route;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import dev.seckill.loadtest.client.Request;
import dev.seckill.system.support.Sale;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import tools.jackson.databind.json.JsonMapper;

@EnabledIfEnvironmentVariable(named = "SECKILL_CHROMIUM", matches = ".+")
class FailedEventsPageTest extends InABrowser {
    @AfterEach
    void repairTheWarehouse() {
        EVENT_RECEIVER.setBroken(false);
        eventually().until(() -> operator.list("/admin/failed-events").isEmpty());
    }

    @Test
    void anOperatorGivesUpOneRefusedEventAndRetriesTheOthers() {
        Sale sale = saleOf(2);
        EVENT_RECEIVER.setBroken(true);
        String orderId = sale.paidOrder(newBuyer()).orderId();
        operator.send(Request.post("/admin/orders/" + orderId + "/refund")).expect(200);
        Page page = console("/sales/" + sale.id());
        PlaywrightAssertions.assertThat(page.locator("main")).containsText(Pattern.compile("Failed events[1-9]"));
        assertLooksRight(page, "live-with-failed-events");

        page.getByText("See the failed events").click();
        Locator rows = page.locator("tbody tr").filter(new Locator.FilterOptions().setHasText(orderId));
        Locator paid = rows.filter(new Locator.FilterOptions().setHasText("order.paid"));
        PlaywrightAssertions.assertThat(rows).hasCount(3);
        PlaywrightAssertions.assertThat(paid).containsText("It answered 500.");
        assertShows(page, "Waits behind an earlier event of its order");
        PlaywrightAssertions.assertThat(paid.getByText("Give up")).isInViewport();
        assertLooksRight(page, "failed-events");
        page.setViewportSize(390, 844);
        assertLooksRight(page, "failed-events-on-a-phone");

        paid.getByText("Give up").click();
        assertShows(page, "will never get order.paid of order " + orderId);
        assertLooksRight(page, "give-up-on-a-phone");
        button(page, "Go back").click();
        assertThat(operator.list("/admin/failed-events").toString()).contains("order.paid");
        paid.getByText("Give up").click();
        page.locator("dialog [type=submit]").click();
        PlaywrightAssertions.assertThat(rows).hasCount(2);

        button(page, "Retry now").click();
        PlaywrightAssertions.assertThat(page.locator("main")).containsText(Pattern.compile("Events made due: [1-9]"));
        EVENT_RECEIVER.setBroken(false);
        PlaywrightAssertions.assertThat(rows).hasCount(0);
        assertThat(eventually().until(() -> EVENT_RECEIVER.eventsOf(sale.id()), events -> events.size() >= 2))
                .extracting(event -> event.path("type").asString())
                .containsExactlyInAnyOrder("refund.due", "order.refunding");
    }

    @Test
    void anOperatorResendsASalesEventsFromItsPage() {
        Sale sale = saleOf(1);
        String orderId = sale.paidOrder(newBuyer()).orderId();
        eventually().until(() -> EVENT_RECEIVER.deliveriesOf(orderId).size() == 1);
        Page page = console("/sales/" + sale.id());
        page.setViewportSize(390, 844);

        button(page, "Resend events").click();
        assertShows(page, "gets every event of this sale again");
        assertLooksRight(page, "resend-events-on-a-phone");
        page.locator("dialog [type=submit]").click();

        assertShows(page, "Events being sent again: 1.");
        assertLooksRight(page, "events-resent-on-a-phone");
        eventually().until(() -> EVENT_RECEIVER.deliveriesOf(orderId).size() == 2);
    }

    @Test
    void aReadOnlyTokenSeesNoControlsAndTheShadowLaneSeesNoRealEvent() {
        EVENT_RECEIVER.setBroken(true);
        String orderId = saleOf(1).paidOrder(newBuyer()).orderId();

        Page reader =
                desktop(stack.url() + "/console#/events&token=" + stack.tokens().readOnly());
        assertShows(reader, orderId);
        assertThat(reader.locator("main button").count()).isZero();

        Page page = console("/events");
        assertShows(page, orderId);
        button(page, "Shadow lane").click();
        assertShows(page, "SHADOW LANE");
        page.locator("header").getByText("Failed events").click();
        assertShows(page, "No event is waiting for a retry");
        button(page, "Retry now").click();
        assertShows(page, "Events made due: 0");
    }

    @Test
    void markupInAReceiversErrorIsShownAsText() {
        String markup = "<script>throw 1</script><img src=x onerror=\"throw 2\">";
        Map<String, Object> event = Map.of(
                "id", "1",
                "eventId", "event-1",
                "type", "sale.closed",
                "saleId", "1",
                "attempts", 1,
                "lastError", markup,
                "failedAt", "2030-01-01T00:00:00Z",
                "retryAt", "2030-01-01T00:00:01Z");
        Page page = console("/audit");
        page.route(
                url -> url.contains("/admin/failed-events"),
                route -> route.fulfill(new Route.FulfillOptions()
                        .setBody(JsonMapper.shared().writeValueAsString(Map.of("items", List.of(event))))));

        page.locator("header").getByText("Failed events").click();

        assertShows(page, markup);
        assertThat(page.locator("main script, main img").count()).isZero();
    }
}
