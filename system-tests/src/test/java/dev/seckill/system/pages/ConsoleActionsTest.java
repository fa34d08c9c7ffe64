package dev.seckill.system.pages;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import dev.seckill.loadtest.client.NewSale;
import dev.seckill.loadtest.client.Payment;
import dev.seckill.system.support.Sale;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

/** Each action of the console happens once, and its result stays in view. */
@EnabledIfEnvironmentVariable(named = "SECKILL_CHROMIUM", matches = ".+")
class ConsoleActionsTest extends InABrowser {
    private static final Locator.ClickOptions TWICE =
            new Locator.ClickOptions().setClickCount(2).setDelay(350);

    @Test
    void aDoubleClickOnPauseOnlyPauses() {
        Sale sale = saleOf(1);
        Page page = console("/sales/" + sale.id());

        button(page, "Pause").click(TWICE);

        assertShows(page, "The sale is paused.");
        button(page, "Resume").waitFor();
        assertThat(operator.list(
                        "/admin/audit-log?target=" + sale.id(),
                        entry -> entry.path("action").asString()))
                .containsExactly("sale.pause", "sale.create");
    }

    @Test
    void theTillSaysWhatToHandOverAndIsReadyForTheNextScan() {
        Sale sale = open(NewSale.ofVouchers(2).with("title", "Dinner for two"));
        List<String> codes = newBuyers(2).stream()
                .map(buyer -> sale.paidOrder(buyer).text("redemptionCode"))
                .toList();
        Page page = console("/redeem");
        page.setViewportSize(390, 844);
        field(page, "Voucher code").focus();

        for (String code : codes) {
            page.keyboard().type(code + "\n\n");
            PlaywrightAssertions.assertThat(field(page, "Voucher code")).isEmpty();
            assertShows(page, "Hand over: 1 × Dinner for two");
            page.locator("[type=submit][aria-busy=false]").waitFor();
            page.keyboard().press("Enter");
        }

        assertShows(page, "Redeemed earlier");
        assertDoesNotShow(page, "cannot be redeemed");
        assertLooksRight(page, "till");
        go(page, "/sales/" + sale.id() + "/orders");
        field(page, "Status").selectOption("REDEEMED");
        page.waitForResponse(reply -> reply.url().contains("status=REDEEMED"), () -> {});
        button(page, "Undo redemption").first().click();
        field(page, "Reason").fill("Wrong table");
        page.locator("dialog [type=submit]").click();
        PlaywrightAssertions.assertThat(button(page, "Undo redemption")).hasCount(1);
    }

    @Test
    void aPastedSpaceIsDroppedFromABanShorteningOneIsConfirmedAndOneIsLifted() {
        String id = newBuyerId() + "-spacey";
        operator.banBuyer(id + "-other").expect(201);
        Page page = console("/blacklist");
        List<String> questions = answering(page, () -> false);
        field(page, "Id or address").fill(id + " ");
        button(page, "Ban").click();
        assertShows(page, id + " is banned.");

        field(page, "Id or address").fill(id);
        field(page, "Until").fill("2041-01-01T00:00");
        button(page, "Ban").click();
        page.waitForCondition(() -> !questions.isEmpty());
        assertThat(operator.list("/admin/blacklist?value=" + id))
                .singleElement()
                .matches(ban -> ban.path("expiresAt").isNull());

        page.waitForResponse(
                reply -> reply.url().contains("q="),
                () -> field(page, "Search values and reasons").fill(id));
        PlaywrightAssertions.assertThat(button(page, "Lift")).hasCount(2);
        button(page, "Lift").first().click();
        page.locator("dialog [type=submit]").click(TWICE);
        PlaywrightAssertions.assertThat(button(page, "Lift")).hasCount(1);
        assertThat(operator.list("/admin/blacklist?q=" + id)).hasSize(1);
    }

    @Test
    void aRejectedTokenOpensNoMenuAndALinkInheritsNoPressureTestToken() {
        Page page = console("/");
        button(page, "Shadow lane").waitFor();

        go(page, "/&token=" + stack.tokens().readOnly());
        PlaywrightAssertions.assertThat(button(page, "Shadow lane")).hasCount(0);
        assertShows(page, "Audit log");
        assertThat(button(page, "Shadow lane").count()).isZero();

        go(page, "/&token=" + stack.tokens().admin() + "x");
        assertShows(page, "That token has expired or is not valid");
        assertThat(page.getByText("Audit log").count()).isZero();
    }

    @Test
    void aReaderSeesInChineseTheTermsWhatIsOwedInEachCurrencyAndWhatWasUnsold() {
        Sale sale = open(NewSale.withStock(9).with("title", "手机").with("rules", "每人限购一台"));
        payments.report(new Payment(sale.order(newBuyer()), "in-yen", 500, "JPY"))
                .expect(200);
        operator.end(sale.id()).expect(200);
        Page page = phone("zh-CN");

        go(page, "/sales/" + sale.id() + "&token=" + stack.tokens().readOnly());

        assertShows(page, "待退款¥0.00 + JP¥500");
        page.getByText("活动设置").click();
        PlaywrightAssertions.assertThat(page.getByText("每人限购一台")).isVisible();
        assertLooksRight(page, "live-in-chinese");
        go(page, "/sales");
        field(page, "搜索标题或编号").fill(sale.id());
        PlaywrightAssertions.assertThat(page.locator("tbody tr")).hasCount(1);
        assertShows(page, "8 件未售，共 9 件");
        assertLooksRight(page, "sales-in-chinese");
    }
}
