package dev.seckill.system.catalogue;

import static dev.seckill.system.support.Checks.assertNamesField;
import static dev.seckill.system.support.Checks.assertProblem;
import static dev.seckill.system.support.Checks.eventually;
import static dev.seckill.system.support.Checks.promptly;
import static dev.seckill.system.support.Traffic.answered;
import static dev.seckill.system.support.Traffic.atOnce;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.loadtest.client.Buyer;
import dev.seckill.loadtest.client.NewSale;
import dev.seckill.loadtest.client.Reply;
import dev.seckill.loadtest.client.SimulatedAddresses;
import dev.seckill.system.support.AbstractSingleInstanceTest;
import dev.seckill.system.support.Sale;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TermsTest extends AbstractSingleInstanceTest {
    @Test
    void withoutOnePerBuyerEachKeyMakesOneOrder() {
        Sale sale = open(NewSale.withStock(2).with("onePerBuyer", false));
        Buyer buyer = newBuyer();
        assertNamesField(sale.claim(buyer), "Idempotency-Key");

        List<String> orderIds = atOnce(
                List.of("a", "b", "a", "b", "a"), key -> claim(sale, buyer, key).orderId());

        assertThat(Set.copyOf(orderIds)).hasSize(2).doesNotContain("");
        assertThat(buyer.orders(sale.id()).json().path("items")).hasSize(2);
        sale.awaitBooks(0, 2, 0);
        sale.awaitState("SOLD_OUT");
        assertProblem(claim(sale, buyer, "c"), 409, "SOLD_OUT");

        answered(() -> operator.rebuild(sale.id())).expect(200);
        assertThat(claim(sale, buyer, "b").orderId()).isEqualTo(orderIds.get(1));
        buyer.cancel(orderIds.getFirst()).expect(200);
        sale.awaitBooks(1, 1, 0);
        assertThat(claim(sale, buyer, "b").orderId()).isEqualTo(orderIds.get(1));
    }

    @Test
    void onlyATokenWithTheRequiredScopeBuys() {
        Sale sale = open(NewSale.withStock(2).with("requiredScope", "member"));
        String id = newBuyerId();
        Function<String, Buyer> holding =
                scope -> new Buyer(client, id, stack.tokens().buyer(id, "profile", scope), SimulatedAddresses.next());

        assertProblem(sale.claim(holding.apply("members")), 403, "FORBIDDEN");
        assertProblem(sale.claim(newBuyer()), 403, "FORBIDDEN");
        sale.order(holding.apply("member"));

        sale.awaitBooks(1, 1, 0);
    }

    @Test
    void whileExpiryIsHeldNothingExpiresAndAfterwardsTheWindowStartsAnew() {
        Sale held =
                open(NewSale.withStock(1).expiringAfter(Duration.ofSeconds(1)).with("holdExpiry", true));
        Sale clock = open(NewSale.withStock(1).expiringAfter(Duration.ofSeconds(2)));
        String orderId = held.order(newBuyer());

        clock.awaitStatus(clock.order(newBuyer()), "EXPIRED");
        assertThat(held.statusOf(orderId)).isEqualTo("PENDING_PAYMENT");

        Instant lifted = Instant.now();
        held.edit(Map.of("holdExpiry", false)).expect(200);
        held.awaitStatus(orderId, "EXPIRED");
        assertThat(Instant.parse(operator.order(orderId).text("expiresAt"))).isAfter(lifted);
        held.awaitBooks(1, 0, 0);
    }

    @Test
    void aSaleOpensAtTheInstantThatItsOffsetNamesWhateverZonesTheProcessesAreIn() throws SQLException {
        try (var mysql = DriverManager.getConnection(stack.catalogueServer(), "root", "");
                var offset =
                        mysql.createStatement().executeQuery("SELECT TIMESTAMPDIFF(HOUR, UTC_TIMESTAMP(), NOW())")) {
            offset.next();
            assertThat(offset.getInt(1)).as("MySQL's offset from UTC").isEqualTo(-3);
        }
        assertThat(operator.create(NewSale.withStock(1)
                                .with("draft", true)
                                .with("startsAt", "2040-06-18T20:00:00+08:00")
                                .with("endsAt", "2040-06-18T21:00:00+08:00"))
                        .text("startsAt"))
                .isEqualTo("2040-06-18T12:00:00Z");
        Instant start = Instant.now().plusSeconds(3).truncatedTo(ChronoUnit.MILLIS);
        Sale sale = open(NewSale.withStock(1)
                .with("startsAt", start.atOffset(ZoneOffset.ofHours(8)).toString())
                .expiringAfter(Duration.ofSeconds(1)));
        Buyer buyer = newBuyer();

        String orderId = promptly().until(() -> sale.claim(buyer).orderId(), id -> !id.isEmpty());
        eventually().until(() -> buyer.order(orderId).text("status").equals("EXPIRED"));

        Reply order = buyer.order(orderId);
        // An order id is drawn just before Redis judges the claim.
        assertThat(Instant.parse(order.text("claimedAt"))).isAfter(start.minusSeconds(2));
        assertThat(Stream.of("createdAt", "expiresAt", "expiredAt")
                        .map(order::text)
                        .map(Instant::parse)
                        .toList())
                .isSorted()
                .allSatisfy(time -> assertThat(time).isBetween(start, Instant.now()));
    }

    private static Reply claim(Sale sale, Buyer buyer, String key) {
        return answered(() -> buyer.fromNewAddress().send(sale.claimRequest().idempotencyKey(key)));
    }
}
