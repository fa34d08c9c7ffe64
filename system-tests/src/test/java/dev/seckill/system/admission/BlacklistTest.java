package dev.seckill.system.admission;

import static dev.seckill.system.support.Checks.assertNamesField;
import static dev.seckill.system.support.Checks.assertProblem;
import static dev.seckill.system.support.Checks.eventually;
import static dev.seckill.system.support.Checks.promptly;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.loadtest.client.Buyer;
import dev.seckill.loadtest.client.Request;
import dev.seckill.system.support.AbstractSingleInstanceTest;
import dev.seckill.system.support.Sale;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BlacklistTest extends AbstractSingleInstanceTest {
    @Test
    void aBanBarsExactlyThatBuyerUntilItIsLifted() {
        Sale sale = saleOf(10);
        Buyer banned = client.buyer("Scalper");

        String banId = operator.banBuyer(banned.id()).expect(201).text("id");

        awaitBarred(banned);
        assertProblem(sale.claim(banned), 403, "BLACKLISTED");
        sale.order(client.buyer("scalper"));
        assertThat(banIds()).contains(banId);

        operator.liftBan(banId).expect(204);

        promptly().until(() -> !sale.claim(banned).orderId().isEmpty());
        assertThat(banIds()).doesNotContain(banId);
    }

    @ParameterizedTest
    @CsvSource({
        "192.0.2.7, 192.0.2.7, 192.0.2.8",
        "192.0.2.9, ::ffff:192.0.2.9, 192.0.2.10",
        "192.0.2.64/26, 192.0.2.127, 192.0.2.128",
        "2001:0DB8:A:0::1, 2001:db8:a::1, 2001:db8:a:1::1",
        "2001:db8:b::/48, 2001:db8:b:ffff::1, 2001:db8:c::1"
    })
    void aBanOnAnAddressOrRangeSparesTheNeighbour(String ban, String inside, String outside) {
        Sale sale = saleOf(1_000);

        operator.banAddress(ban).expect(201);

        promptly().untilAsserted(() -> assertProblem(newBuyer().from(inside).claim(sale.id()), 403, "BLACKLISTED"));
        newBuyer().from(outside).claim(sale.id()).expect(202);
    }

    @Test
    void aBanLapsesAtItsTime() {
        Sale sale = saleOf(1);
        Buyer buyer = newBuyer();
        Instant end = Instant.now().plusSeconds(6).truncatedTo(ChronoUnit.SECONDS);
        operator.send(Request.post("/admin/blacklist")
                        .json(Map.of("type", "BUYER", "value", buyer.id(), "expiresAt", end.toString())))
                .expect(201);
        awaitBarred(buyer);

        eventually().until(() -> !sale.claim(buyer).orderId().isEmpty());

        assertThat(Instant.now()).isAfterOrEqualTo(end);
    }

    @Test
    void aBuyerWhomTheFilterNamesButTheExactListDoesNotMayBuy() {
        Sale sale = saleOf(1);
        Buyer innocent = newBuyer();
        Buyer guilty = newBuyer();
        operator.banBuyer(innocent.id()).expect(201);
        operator.banBuyer(guilty.id()).expect(201);
        awaitBarred(guilty);

        // To the gateway this is just what a false hit of its Bloom filter looks like.
        assertThat(redis.commands().hdel("seckill:real:blacklist", "BUYER:" + innocent.id()))
                .isEqualTo(1);

        sale.claim(innocent).expect(202);
    }

    @ParameterizedTest
    @ValueSource(strings = {"192.0.2", "192.0.2.0/33", "shop.example"})
    void aBanOnWhatIsNoAddressIsRefused(String value) {
        assertNamesField(operator.banAddress(value), "value");
    }

    /** Asks with a quantity that no sale allows, so that a claim that comes before the ban buys nothing. */
    private void awaitBarred(Buyer buyer) {
        Sale sale = saleOf(1);
        promptly().untilAsserted(() -> assertProblem(sale.claim(buyer, 0), 403, "BLACKLISTED"));
    }

    private List<String> banIds() {
        return operator.blacklist().stream()
                .map(ban -> ban.path("id").asString())
                .toList();
    }
}
