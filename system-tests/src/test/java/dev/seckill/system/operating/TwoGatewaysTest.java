package dev.seckill.system.operating;

import static dev.seckill.system.support.Checks.assertProblem;
import static dev.seckill.system.support.Checks.eventually;
import static dev.seckill.system.support.Traffic.atOnce;
import static dev.seckill.system.support.Traffic.repeatFor;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.loadtest.client.Buyer;
import dev.seckill.loadtest.client.NewSale;
import dev.seckill.loadtest.client.Reply;
import dev.seckill.loadtest.client.SeckillClient;
import dev.seckill.loadtest.client.SimulatedAddresses;
import dev.seckill.system.support.AbstractTwoInstanceTest;
import dev.seckill.system.support.Sale;
import dev.seckill.system.support.Traffic;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class TwoGatewaysTest extends AbstractTwoInstanceTest {
    /** Long enough that twice the limit cannot hide in the allowance for a burst. */
    private static final Duration RUN = Duration.ofSeconds(4);

    @BeforeEach
    void awaitBothGateways() {
        eventually().until(() -> operator.health().number("gateways") == 2);
    }

    @Test
    void healthNamesEveryPart() {
        Reply health = operator.health().expect(200);

        assertThat(health.text("status")).isEqualTo("UP");
        assertThat(health.json().path("parts").propertyNames())
                .containsExactlyInAnyOrder(
                        "redis", "feed", "kafka", "catalogue", "orderService", "orderDatabase0", "orderDatabase1");
        assertThat(health.json().path("backlog").propertyNames())
                .contains("outbox", "claims", "events", "failedEvents", "deadLetters");
    }

    @Test
    void anAddressHasOneLimitAndASaleOneFunnelOverBothGateways() {
        List<Sale> sale = onBothGateways(saleOf(1_000));
        String address = SimulatedAddresses.next();

        Traffic.Run run = repeatFor(
                RUN,
                "IP_LIMITED",
                number -> buyerOf(sale, number)
                        .from(address)
                        .claim(sale.getFirst().id()));

        assertThat(run.countOtherThan("IP_LIMITED")).isBetween(5L, (long) Math.ceil(5 * (1 + run.seconds())));
        eventually()
                .untilAsserted(
                        () -> assertThat(operator.funnel(sale.getFirst().id()).number("requests"))
                                .isEqualTo(run.replies().size()));
    }

    @Test
    void aSaleHasOneRateOverBothGateways() {
        assertSharedRate(open(NewSale.withStock(1_000).with("maxClaimsPerSecond", 6)), 6, client, secondGateway());
    }

    @Test
    void theShadowLaneHasACapThatRealClaimsDoNotFeel() {
        Sale shadow = Sale.open(client.shadow(), NewSale.withStock(1_000));
        Sale real = saleOf(20);

        assertSharedRate(
                shadow,
                SHADOW_CLAIMS_PER_SECOND,
                client.shadow(),
                secondGateway().shadow());

        assertThat(real.buyTheRest()).isEqualTo(20);
    }

    @Test
    void aBuyerGetsOneOrderWhicheverGatewayAndInstanceAnswer() {
        List<Sale> sale = onBothGateways(saleOf(3));
        String buyerId = newBuyerId();

        List<String> orders = atOnce(IntStream.range(0, 20).boxed().toList(), number -> {
            Sale view = sale.get(number % 2);
            return view.claim(view.client().buyer(buyerId)).orderId();
        });

        sale.getFirst().awaitBooks(2, 1, 0);
        assertThat(orders).containsOnly(sale.getFirst().orderIds().getFirst());
    }

    private static void assertSharedRate(Sale sale, int perSecond, SeckillClient one, SeckillClient other) {
        List<Sale> views = List.of(sale.through(one), sale.through(other));

        Traffic.Run run =
                repeatFor(RUN, "RATE_LIMITED", number -> buyerOf(views, number).claim(sale.id()));

        assertProblem(run.first("RATE_LIMITED"), 429, "RATE_LIMITED");
        assertThat(run.countOtherThan("RATE_LIMITED"))
                .isBetween((long) perSecond, (long) Math.ceil(perSecond * (1 + run.seconds())));
    }

    private List<Sale> onBothGateways(Sale sale) {
        return List.of(sale, sale.through(secondGateway()));
    }

    private static Buyer buyerOf(List<Sale> views, int number) {
        return views.get(number % views.size()).newBuyer();
    }
}
