package dev.seckill.system.admission;

import static dev.seckill.system.support.Checks.assertProblem;
import static dev.seckill.system.support.Checks.eventually;
import static dev.seckill.system.support.Checks.promptly;
import static dev.seckill.system.support.Traffic.atOnce;
import static dev.seckill.system.support.Traffic.repeatFor;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.loadtest.client.Buyer;
import dev.seckill.loadtest.client.NewSale;
import dev.seckill.loadtest.client.Reply;
import dev.seckill.loadtest.client.Request;
import dev.seckill.loadtest.client.SimulatedAddresses;
import dev.seckill.system.support.AbstractSingleInstanceTest;
import dev.seckill.system.support.Sale;
import dev.seckill.system.support.Traffic;
import java.time.Duration;
import java.util.Collections;
import java.util.Map;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** Each of the gateway's five layers refuses what it should, and nothing else. */
class LayersTest extends AbstractSingleInstanceTest {
    private static final int ADDRESS_CLAIMS_PER_SECOND = 5;

    @ParameterizedTest
    @ValueSource(strings = {"s0000000", "1", "%E6%89%8B%E6%9C%BA"})
    void anUnknownSaleIsNotFound(String saleId) {
        assertProblem(newBuyer().claim(saleId), 404, "SALE_NOT_FOUND");
        assertProblem(client.sale(saleId), 404, "SALE_NOT_FOUND");
    }

    @Test
    void anAddressGetsFiveClaimsASecondWhoeverMakesThem() {
        Sale sale = saleOf(1_000);
        String address = SimulatedAddresses.next();

        assertLimitedTo(
                ADDRESS_CLAIMS_PER_SECOND, number -> newBuyer().from(address).claim(sale.id()));

        newBuyer().claim(sale.id()).expect(202);
        promptly().until(() -> newBuyer().from(address).claim(sale.id()).status() == 202);
    }

    @Test
    void anIpv6NetworkCountsAsOneAddress() {
        Sale sale = saleOf(1_000);

        assertLimitedTo(
                ADDRESS_CLAIMS_PER_SECOND,
                number -> newBuyer().from("2001:db8:0:1::" + (number + 1)).claim(sale.id()));

        newBuyer().from("2001:db8:0:2::1").claim(sale.id()).expect(202);
    }

    @Test
    void anAddressInAListedRangeHasThatRangesLimit() {
        Sale sale = saleOf(1_000);
        Buyer buyer = newBuyer().from(CARRIER_NETWORK + 9);

        assertLimitedTo(CARRIER_CLAIMS_PER_SECOND, number -> buyer.claim(sale.id()));
    }

    @Test
    void entriesThatAClientAddsToXForwardedForDoNotChangeItsAddress() {
        Sale sale = saleOf(1_000);
        String address = SimulatedAddresses.next();

        assertLimitedTo(
                ADDRESS_CLAIMS_PER_SECOND,
                number -> newBuyer()
                        .from(SimulatedAddresses.next() + ", " + address + ", 127.0.0.1")
                        .send(sale.claimRequest()
                                .header("X-Forwarded-For", SimulatedAddresses.next())
                                .header("X-Real-IP", SimulatedAddresses.next())
                                .header("Forwarded", "for=" + SimulatedAddresses.next())
                                .header("X-Pressure-Test-Address", SimulatedAddresses.next())));
    }

    @Test
    void readingOrdersDoesNotUseUpAnAddressesClaims() {
        Sale sale = saleOf(1);
        Buyer buyer = newBuyer();

        assertThat(atOnce(Collections.nCopies(20, buyer), Buyer::orders))
                .extracting(Reply::status)
                .containsOnly(200);
        buyer.claim(sale.id()).expect(202);
    }

    @Test
    void aSaleTakesClaimsAtItsOwnRateAndOthersAreUntouched() {
        Sale slow = open(NewSale.withStock(1_000).with("maxClaimsPerSecond", 4).with("burst", 6));
        Sale other = saleOf(1);

        Traffic.Run run = repeatFor(
                Duration.ofSeconds(2), "RATE_LIMITED", number -> newBuyer().claim(slow.id()));

        assertProblem(run.first("RATE_LIMITED"), 429, "RATE_LIMITED");
        assertThat(run.replies().subList(0, 6)).extracting(Reply::code).doesNotContain("RATE_LIMITED");
        assertThat(run.countOtherThan("RATE_LIMITED")).isLessThanOrEqualTo(6 + (long) Math.ceil(4 * run.seconds()));
        newBuyer().claim(other.id()).expect(202);
        promptly().until(() -> newBuyer().claim(slow.id()).status() == 202);
    }

    @Test
    void claimsThatAnEarlierLayerRefusesDoNotUseUpTheSalesRate() {
        Sale sale = open(NewSale.withStock(1).with("maxClaimsPerSecond", 1).with("burst", 1));

        for (int attempt = 0; attempt < 10; attempt++) {
            assertProblem(client.send(unsigned(sale)), 401, "UNAUTHENTICATED");
        }

        newBuyer().claim(sale.id()).expect(202);
    }

    @Test
    void theFunnelCountsEachClaimOnceUnderTheLayerThatAnsweredIt() {
        Sale sale = saleOf(1);
        newBuyer().claim(sale.id()).expect(202);
        client.send(unsigned(sale)).expect(401);
        operator.pause(sale.id()).expect(200);
        sale.awaitState("PAUSED");

        newBuyer().claim(sale.id()).expect(409);
        client.send(unsigned(sale)).expect(409);

        eventually()
                .untilAsserted(() -> assertThat(sale.funnel())
                        .isEqualTo(Map.of("ACCEPTED", 1L, "UNAUTHENTICATED", 1L, "PAUSED", 2L)));
        JsonNode funnel = operator.funnel(sale.id()).json();
        assertThat(funnel.path("requests").asInt()).isEqualTo(4);
        assertThat(funnel.at("/layers/activity").asInt()).isEqualTo(2);
    }

    @Test
    void oneBuyersInvalidQuantitiesDoNotSpendTheSalesRate() {
        Sale sale = open(NewSale.withStock(15).with("maxClaimsPerSecond", 1).with("burst", 16));

        String script = newBuyerId();
        for (int attempt = 0; attempt < 30; attempt++) {
            assertThat(sale.claim(client.buyer(script), 2).status()).isIn(400, 429);
        }

        assertThat(newBuyers(15)).allSatisfy(buyer -> buyer.claim(sale.id()).expect(202));
    }

    @Test
    void theGatewayAnswersASoldOutSaleByItself() {
        Sale sale = saleOf(1);
        sale.order(newBuyer());
        sale.awaitState("SOLD_OUT");

        promptly().until(() -> {
            assertProblem(sale.claim(newBuyer()), 409, "SOLD_OUT");
            return sale.funnel().containsKey("SOLD_OUT");
        });
    }

    private static Request unsigned(Sale sale) {
        return sale.claimRequest().header("X-Forwarded-For", SimulatedAddresses.next());
    }

    private static void assertLimitedTo(int perSecond, IntFunction<Reply> claim) {
        Traffic.Run run = repeatFor(Duration.ofSeconds(1), "IP_LIMITED", claim);

        assertProblem(run.first("IP_LIMITED"), 429, "IP_LIMITED");
        assertThat(run.replies().subList(0, perSecond)).extracting(Reply::code).doesNotContain("IP_LIMITED");
        assertThat(run.countOtherThan("IP_LIMITED"))
                .isLessThanOrEqualTo((long) Math.ceil(perSecond * (1 + run.seconds())));
    }
}
