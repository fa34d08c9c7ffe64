package dev.seckill.system.operating;

import static dev.seckill.system.support.Checks.assertProblem;
import static dev.seckill.system.support.Traffic.repeatFor;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.loadtest.client.NewSale;
import dev.seckill.loadtest.client.SeckillClient;
import dev.seckill.system.support.OnTwoOfEach;
import dev.seckill.system.support.Sale;
import dev.seckill.system.support.Traffic;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** A gateway that trusts no proxy, as shipped, and has the shadow lane switched off. */
class GatewaySettingsTest extends OnTwoOfEach {
    @BeforeAll
    void restartTheSecondGateway() {
        stack.stop("gateway-2");
        stack.start("gateway-2", Map.of("seckill.trusted-proxies", "", "seckill.shadow.enabled", "false"));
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
    void withTheShadowLaneOffEveryTestRequestIsForbidden() {
        Sale sale = Sale.open(client.shadow(), NewSale.withStock(1));
        SeckillClient shadow = secondGateway().shadow();

        assertProblem(shadow.buyer("ann").claim(sale.id()), 403, "FORBIDDEN");
        assertProblem(shadow.sale(sale.id()), 403, "FORBIDDEN");
        assertProblem(shadow.operator().pause(sale.id()), 403, "FORBIDDEN");
        sale.awaitBooks(1, 0, 0);
    }
}
