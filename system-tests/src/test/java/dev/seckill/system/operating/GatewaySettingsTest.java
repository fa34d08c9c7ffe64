package dev.seckill.system.operating;

import static dev.seckill.system.support.Checks.assertProblem;
import static dev.seckill.system.support.Traffic.answered;
import static dev.seckill.system.support.Traffic.onThreads;
import static dev.seckill.system.support.Traffic.repeatFor;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.loadtest.client.Buyer;
import dev.seckill.loadtest.client.NewSale;
import dev.seckill.loadtest.client.Reply;
import dev.seckill.loadtest.client.Request;
import dev.seckill.loadtest.client.SeckillClient;
import dev.seckill.system.support.AbstractTwoInstanceTest;
import dev.seckill.system.support.Sale;
import dev.seckill.system.support.Traffic;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** A gateway that trusts no proxy and has no demo, as shipped, and has the shadow lane and the buyer limit switched off. */
class GatewaySettingsTest extends AbstractTwoInstanceTest {
    @BeforeAll
    void restartTheSecondGateway() {
        stack.stop("gateway-2");
        stack.start(
                "gateway-2",
                Map.of(
                        "seckill.trusted-proxies",
                        "",
                        "seckill.shadow.enabled",
                        "false",
                        "seckill.buyer-limit.per-second",
                        "0",
                        "seckill.storefront.demo",
                        "false",
                        "seckill.storefront.login-url",
                        "https://shop.example.com/login"));
    }

    @AfterAll
    void stopIt() {
        stack.stop("gateway-2");
    }

    @Test
    void xForwardedForFromAnUntrustedPeerIsIgnored() {
        Sale sale = saleOf(1_000).through(secondGateway());

        Traffic.Run run = repeatFor(
                Duration.ofSeconds(1), "IP_LIMITED", number -> sale.newBuyer().claim(sale.id()));

        assertThat(run.countOtherThan("IP_LIMITED")).isBetween(1L, (long) Math.ceil(5 * (1 + run.seconds())));
    }

    @Test
    void withTheBuyerLimitAtZeroABuyerMayAskAnyNumberOfTimes() {
        Buyer buyer = secondGateway().buyer(newBuyerId());

        List<Reply> replies = onThreads(8, Collections.nCopies(400, buyer), same -> answered(same::orders));

        assertThat(replies).extracting(Reply::status).containsOnly(200);
    }

    @Test
    void withTheShadowLaneOffEveryTestRequestIsForbidden() {
        Sale sale = Sale.open(client.shadow(), NewSale.withStock(1));
        SeckillClient shadow = secondGateway().shadow();

        assertProblem(shadow.buyer("ann").claim(sale.id()), 403, "FORBIDDEN");
        assertProblem(shadow.sale(sale.id()), 403, "FORBIDDEN");
        assertProblem(shadow.operator().pause(sale.id()), 403, "FORBIDDEN");
        sale.awaitBooks(1, 0, 0);
    }

    @Test
    void withoutTheDemoNothingSignsInOrPaysAndTheShopsOwnAddressIsUsed() {
        Request token = Request.raw("POST", "/demo/token").json(Map.of("buyerId", "ann"));
        client.send(Request.get("/orders").bearer(client.send(token).expect(200).text("token")))
                .expect(200);
        assertProblem(client.send(token.header("X-Forwarded-For", "198.18.0.1")), 403, "FORBIDDEN");

        for (Request demo : List.of(
                token,
                Request.raw("POST", "/demo/signature").body("{}"),
                Request.raw("GET", "/demo/sign-in"),
                Request.raw("GET", "/demo/pay"))) {
            assertProblem(secondGateway().send(demo), 404, "NOT_FOUND");
        }
        Reply shop = secondGateway().send(Request.raw("GET", "/storefront.json"));
        assertThat(List.of(shop.text("loginUrl"), shop.text("paymentUrl")))
                .containsExactly("https://shop.example.com/login", "");
    }
}
