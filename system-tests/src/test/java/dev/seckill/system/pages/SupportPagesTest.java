package dev.seckill.system.pages;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import dev.seckill.loadtest.client.Buyer;
import dev.seckill.system.support.Sale;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

@EnabledIfEnvironmentVariable(named = "SECKILL_CHROMIUM", matches = ".+")
class SupportPagesTest extends InABrowser {

    @Test
    void supportGoesFromABuyerToTheirOrdersTimeline() {
        Buyer buyer = newBuyer();
        String orderId = saleOf(1).paidOrder(buyer).orderId();
        Page page = searchFor(buyer);

        page.getByText(orderId).click();

        assertShows(page, "order.paid");
        assertShows(page, "Delivered");
        assertLooksRight(page, "console-timeline");
        Page phone = phone("zh-CN");
        phone.navigate(stack.tokens().consoleLink(stack.url()).replace("#", "#/orders/" + orderId + "&"));
        assertShows(phone, "已送达");
        assertLooksRight(phone, "console-timeline-phone");
    }

    @Test
    void aBuyersDataCanBeDownloadedAndThenErased() throws IOException {
        Sale sale = saleOf(1);
        Buyer buyer = client.buyer(newBuyerId() + "@example.com");
        String orderId = sale.paidOrder(buyer).orderId();
        operator.banBuyer(buyer.id()).expect(201);
        Page page = searchFor(buyer);

        assertThat(Files.readString(page.waitForDownload(
                                () -> button(page, "Download their data").click())
                        .path()))
                .contains(orderId);
        confirm(page, "Erase this buyer", () -> assertLooksRight(page, "console-erase"));

        assertShows(page, "Their ban stays");
        assertThat(operator.order(orderId).text("buyerId")).startsWith("erased-");
    }

    private Page searchFor(Buyer buyer) {
        Page page = console("/orders");
        field(page, "Id").fill(buyer.id());
        button(page, "Search").click();
        return page;
    }
}
