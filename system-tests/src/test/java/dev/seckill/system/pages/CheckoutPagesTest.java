package dev.seckill.system.pages;

import static dev.seckill.system.support.Checks.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.FilePayload;
import dev.seckill.launcher.standin.Fault;
import dev.seckill.loadtest.client.Buyer;
import dev.seckill.loadtest.client.NewSale;
import dev.seckill.loadtest.client.ProviderStandIns;
import dev.seckill.system.support.Sale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Paying through a provider in the storefront, and looking after the money in the console. */
@EnabledIfEnvironmentVariable(named = "SECKILL_CHROMIUM", matches = ".+")
class CheckoutPagesTest extends InABrowser {

    @Test
    void aBuyerGivesAnAddressScansACodeAndSeesThePaymentArrive() {
        Sale sale = open(NewSale.withStock(1).with("shippingFee", 800).with("needsDelivery", true));
        Page page = storefront(phone("zh-CN"), newBuyer(), "/sales/" + sale.id());
        button(page, "立即抢购").click();
        field(page, "收货人").fill("<b>张三</b>");
        field(page, "手机号").fill("13800000000");
        field(page, "城市").fill("上海");
        field(page, "详细地址").fill("南京路 1 号");
        assertLooksRight(page, "checkout-address");
        button(page, "使用此地址").click();

        button(page, "微信支付").click();
        assertShows(page, "请使用微信支付扫码");
        assertShows(page, "¥207.00");
        assertLooksRight(page, "checkout-qr");
        Page cashier = phone("zh-CN");
        cashier.navigate(page.getByText("在本机打开").getAttribute("href"));
        assertLooksRight(cashier, "checkout-cashier");
        cashier.locator("button").click();

        assertShows(page, "已支付，感谢购买");
        assertShows(page, "<b>张三</b> 13800000000 上海 南京路 1 号");
    }

    @ParameterizedTest
    @CsvSource({"Card, stripe, RATE_LIMITED", "Alipay, alipay, SLOW_REFUNDS"})
    void aBuyerIsSentToTheProvidersPageAndComesBackToAPaidOrder(String name, String provider, Fault fault) {
        Sale sale = saleOf(1);
        var standIns = new ProviderStandIns(stack, client);
        standIns.setFaults(provider, sale.id(), fault);
        Page page = storefront(newBuyer(), "/sales/" + sale.id());
        button(page, "Buy now").click();

        button(page, name).click();
        if (fault == Fault.RATE_LIMITED) {
            assertShows(page, "your order is kept meanwhile");
            assertLooksRight(page, "checkout-waiting");
            standIns.setFaults(provider, sale.id());
        }
        assertShows(page, "No money moves");
        page.locator("button").click();

        assertShows(page, "Paid. Thank you!");
    }

    @Test
    void anOperatorRefundsAPartRetriesItAndComparesAStatement() {
        Sale sale = saleOf(1);
        var standIns = new ProviderStandIns(stack, client);
        standIns.setFaults("stripe", sale.id(), Fault.NO_FUNDS);
        Buyer buyer = newBuyer();
        String orderId = sale.order(buyer);
        String attemptId = eventually()
                .until(() -> buyer.send(ProviderStandIns.start(orderId, "stripe")), reply -> reply.status() == 201)
                .text("attemptId");
        standIns.pay(attemptId).expect(200);
        sale.awaitStatus(orderId, "PAID");
        Page page = console("/sales/" + sale.id() + "/orders");

        confirm(page, "Refund", () -> field(page, "Only this amount").fill("20.50"));
        assertShows(page, "CN¥20.50 in refunds");
        assertShows(page, "Insufficient funds");
        assertLooksRight(page, "console-partial-refund");
        button(page, "Try again").click();
        standIns.setFaults("stripe", sale.id());
        eventually().until(() -> standIns.trade(attemptId).refunded() == 2_050);

        page.setViewportSize(390, 844);
        go(page, "/statements");
        field(page, "Provider").selectOption("stripe");
        String statement = "payment_intent_id;currency;gross;fee;created_utc\n"
                + standIns.trade(attemptId).paymentId() + ";cny;198,00;1,19;2020-01-01 10:00:00";
        field(page, "File").setInputFiles(new FilePayload("stripe.csv", "text/csv", statement.getBytes(UTF_8)));
        button(page, "Compare with the ledger").click();
        assertShows(page, "Another amount (1)");
        assertShows(page, "CN¥198.00");
        assertLooksRight(page, "console-statement");
    }
}
