package dev.seckill.system.pages;

import static dev.seckill.system.support.Checks.promptly;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Dialog;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Response;
import com.microsoft.playwright.Route;
import com.microsoft.playwright.options.ColorScheme;
import dev.seckill.loadtest.audit.draw.Seed;
import dev.seckill.loadtest.client.Buyer;
import dev.seckill.loadtest.client.NewSale;
import dev.seckill.system.support.Sale;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Currency;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

@EnabledIfEnvironmentVariable(named = "SECKILL_CHROMIUM", matches = ".+")
class StorefrontTest extends InABrowser {
    @Test
    void aBuyerWhoseClockIsAnHourOffSignsInCountsDownBuysAndPays() {
        Sale sale = open(NewSale.withStock(2)
                .with("title", "Aurora X1")
                .with("subtitle", "256 GB, midnight blue")
                .with("listPrice", 59_900)
                .startsAt(Instant.now().plusSeconds(600)));
        Page page = phone("en-GB");
        page.clock().setSystemTime(System.currentTimeMillis() + 3_600_000);
        page.navigate(stack.url() + "/#/sales/" + sale.id());
        button(page, "Sign in to buy").click();
        field(page, "Your name").fill("ada");
        page.keyboard().press("Enter");

        assertThat(button(page, "Coming soon").isDisabled()).isTrue();
        assertThat(page.locator("[role=timer]").innerText()).matches("00:(10:00|09:..)");
        assertThat(page.url()).doesNotContain("token");
        assertLooksRight(page, "countdown");
        sale.edit(Map.of("startsAt", Instant.now().plusSeconds(4).toString())).expect(200);
        button(page, "Buy now").dblclick();
        assertShows(page, "Time left to pay");
        page.reload();
        assertShows(page, "Time left to pay");
        assertLooksRight(page, "won");
        button(page, "Pay CN¥199.00").click();
        assertShows(page, "Demo payment");
        button(page, "Pay CN¥199.00").click();

        assertShows(page, "Paid. Thank you!");
        assertThat(sale.funnel()).containsEntry("ACCEPTED", 1L).doesNotContainKey("ALREADY_PURCHASED");
        Page orders = console("/sales/" + sale.id() + "/orders");
        assertShows(orders, "ada1CN¥199.00Paid");
    }

    @Test
    void aLostReplyAndABusyServerEndInOneOrder() {
        Sale sale = open(NewSale.withStock(5).with("onePerBuyer", false));
        Page page = storefront(newBuyer(), "/sales/" + sale.id());
        List<Instant> tries = new ArrayList<>();
        page.route("**/claims", route -> {
            tries.add(Instant.now());
            switch (tries.size()) {
                case 1 ->
                    route.fulfill(new Route.FulfillOptions()
                            .setStatus(429)
                            .setHeaders(Map.of("Retry-After", "2"))
                            .setBody("{\"code\": \"RATE_LIMITED\"}"));
                case 2 -> {
                    route.fetch();
                    route.abort();
                }
                default -> route.resume();
            }
        });

        button(page, "Buy now").click();
        assertShows(page, "We keep trying");
        page.waitForCondition(() -> tries.size() == 2);
        page.reload();

        page.waitForCondition(() -> tries.size() == 3);
        assertShows(page, "Time left to pay");
        assertThat(Duration.between(tries.get(0), tries.get(1))).isGreaterThanOrEqualTo(Duration.ofSeconds(2));
        sale.awaitBooks(4, 1, 0);
    }

    @Test
    void aLapsedUnitIsSoldAgain() {
        Sale sale =
                open(NewSale.withStock(1).expiringAfter(Duration.ofSeconds(1)).with("holdExpiry", true));
        Buyer slow = newBuyer();
        sale.order(slow);
        Page first = storefront(slow, "/orders");
        Page second = storefront(newBuyer(), "/sales/" + sale.id());
        assertThat(button(second, "Sold out").isDisabled()).isTrue();

        sale.edit(Map.of("holdExpiry", false)).expect(200);
        assertShows(first, "this order expired");
        sale.edit(Map.of("paymentWindowSeconds", 600)).expect(200);
        button(second, "Buy now").click();

        assertShows(second, "Time left to pay");
    }

    @Test
    void aDrawShowsOneBuyerTheirWinAndTheOtherTheirPlace() {
        Sale sale = open(NewSale.drawOf(1));
        Map<String, Page> pages =
                newBuyers(2).stream().collect(toMap(Buyer::id, buyer -> storefront(buyer, "/sales/" + sale.id())));
        for (Page page : pages.values()) {
            button(page, "Enter the draw").click();
            assertShows(page, "You are in");
        }

        operator.startNow(sale.id()).expect(200);
        String seed = promptly().until(() -> client.sale(sale.id()).text("seed"), shown -> !shown.isEmpty());
        List<Page> order =
                new Seed(seed).inOrder(pages.keySet()).stream().map(pages::get).toList();

        assertShows(order.getLast(), "You are number 1 in line");
        assertLooksRight(order.getLast(), "in-line");
        order.getFirst().onDialog(Dialog::accept);
        button(order.getFirst(), "Cancel order").click();
        assertShows(order.getLast(), "Time left to pay");
    }

    @Test
    void aVoucherIsShownInChineseAndRefunded() {
        Sale sale = open(NewSale.ofVouchers(1).with("title", "双人晚餐券"));
        Buyer buyer = newBuyer();
        String code = sale.paidOrder(buyer).text("redemptionCode");
        Page page = phone("zh-CN");
        page.onDialog(Dialog::accept);
        page.navigate(stack.url() + "/#/vouchers&token=" + buyer.token());

        assertShows(page, code.substring(0, 4) + " " + code.substring(4, 8));
        assertShows(page, "双人晚餐券");
        page.emulateMedia(new Page.EmulateMediaOptions().setColorScheme(ColorScheme.DARK));
        assertLooksRight(page, "voucher-dark");
        button(page, "申请退款").click();
        assertShows(page, "退款处理中");
        button(page, "English").click();
        assertShows(page, "Your refund is on its way");
        button(page, "中文").click();
        button(page, "演示：完成退款").click();
        assertShows(page, "演示支付");
        assertLooksRight(page, "demo-refund");
        button(page, "完成退款").click();
        assertShows(page, "已退款");
    }

    @Test
    void everyCurrencyIsCountedInItsIsoMinorUnits() {
        Sale sale = open(NewSale.withStock(1).with("currency", "IDR").with("price", 150_000));
        Map<String, Integer> digits = Currency.getAvailableCurrencies().stream()
                .filter(currency -> Stream.of(Locale.getISOCountries())
                        .anyMatch(country -> currency.equals(Currency.getInstance(Locale.of("", country)))))
                .collect(toMap(Currency::getCurrencyCode, Currency::getDefaultFractionDigits));
        digits.values().removeIf(count -> count < 0);

        Page page = storefront(newBuyer(), "/sales/" + sale.id());

        assertShows(page, "1,500.00");
        assertThat(page.evaluate("""
                async (codes) => {
                  const main = document.querySelector("script[type=module]").src;
                  const { digitsOf } = await import(new URL("../common/money.js", main));
                  return Object.fromEntries(codes.map((code) => [code, digitsOf(code)]));
                }""", List.copyOf(digits.keySet()))).isEqualTo(digits);
    }

    @Test
    void markupInATitleOrABuyersIdIsShownAsText() {
        String markup = "<script>throw 1</script><img src=x onerror=\"throw 2\">";
        Sale sale = open(NewSale.withStock(1).with("title", markup).with("rules", markup));
        Buyer buyer = client.buyer(markup);
        sale.order(buyer);

        for (Page page :
                List.of(storefront(buyer, "/sales/" + sale.id()), console("/sales/" + sale.id() + "/orders"))) {
            page.waitForCondition(() -> page.locator("main").getByText(markup).count() >= 2);
            assertThat(page.locator("body script, body img").count()).isZero();
        }
    }

    @Test
    void theStorefrontIsSmallAndCacheableAndSaysWhenThereIsNothingOrItCannotLoad() {
        saleOf(1);
        Page page = phone("en-GB");
        List<Response> files = new ArrayList<>();
        page.onResponse(files::add);
        page.navigate(stack.url());
        assertShows(page, "On sale");
        assertLooksRight(page, "sales");

        files.removeIf(file -> file.url().contains("/api/"));
        assertThat(files.stream()
                        .mapToLong(file -> Long.parseLong(file.headerValue("Content-Length")))
                        .sum())
                .isLessThan(100 * 1024);
        assertThat(files)
                .filteredOn(file -> file.url().contains("/assets/"))
                .isNotEmpty()
                .allMatch(file -> file.headerValue("Cache-Control").contains("immutable"));
        assertThat(files.getFirst().headerValue("Content-Security-Policy"))
                .startsWith("default-src 'none'")
                .doesNotContain("unsafe");
        page.navigate(stack.url() + "/#/sales/none");
        assertShows(page, "There is no such sale");
        page.navigate(stack.url() + "/#/orders&token=" + newBuyer().token());
        assertShows(page, "You have no orders yet");
    }
}
