package dev.seckill.system.buying;

import static dev.seckill.system.support.Checks.assertProblem;
import static dev.seckill.system.support.Checks.promptly;
import static dev.seckill.system.support.Traffic.answered;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.seckill.loadtest.client.Buyer;
import dev.seckill.loadtest.client.NewSale;
import dev.seckill.loadtest.client.Reply;
import dev.seckill.system.support.AbstractSingleInstanceTest;
import dev.seckill.system.support.Sale;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class OneOrderPerBuyerTest extends AbstractSingleInstanceTest {
    @Test
    void aWinnerWhoRepeatsAfterSellOutGetsTheSameOrderId() {
        Sale sale = saleOf(3);
        Map<Buyer, String> winners = newBuyers(3).stream().collect(toMap(buyer -> buyer, sale::order));
        sale.awaitState("SOLD_OUT");

        assertProblem(sale.claim(newBuyer()), 409, "SOLD_OUT");
        winners.forEach((winner, orderId) -> {
            assertHolds(sale, winner, orderId);
            assertHolds(sale, winner, orderId);
        });
        sale.awaitBooks(0, 3, 0);
    }

    @Test
    void anExpiredUnitCanBeBoughtAlthoughTheGatewayHadSaidSoldOut() {
        Sale sale = open(NewSale.withStock(1).expiringAfter(Duration.ofSeconds(4)));
        String lapsing = sale.order(newBuyer());
        sale.awaitState("SOLD_OUT");
        Buyer next = newBuyer();
        assertProblem(sale.claim(next), 409, "SOLD_OUT");

        sale.awaitStatus(lapsing, "EXPIRED");

        promptly().until(() -> !sale.claim(next).orderId().isEmpty());
    }

    @Test
    void theBuyerOfAFreedUnitIsKnownAsAWinnerAtTheSecondSellOut() {
        Sale sale = saleOf(1);
        Buyer first = newBuyer();
        Buyer second = newBuyer();
        String cancelled = sale.order(first);
        sale.awaitState("SOLD_OUT");
        first.cancel(cancelled).expect(200);
        sale.awaitState("OPEN");

        String orderId = sale.order(second);

        assertHolds(sale, second, orderId);
        sale.awaitState("SOLD_OUT");
        assertHolds(sale, second, orderId);
        promptly().untilAsserted(() -> assertProblem(sale.claim(first), 409, "SOLD_OUT"));
    }

    @Test
    void aBuyerWhoCancelledMayBuyAgain() {
        Sale sale = saleOf(2);
        Buyer buyer = newBuyer();
        String first = sale.order(buyer);
        assertHolds(sale, buyer, first);

        buyer.cancel(first).expect(200);

        promptly().until(() -> sale.claim(buyer).orderId(), id -> !id.isEmpty() && !id.equals(first));
        sale.awaitBooks(1, 1, 0);
    }

    @Test
    void withoutRebuyACancellationIsFinalEvenAcrossARebuild() {
        Sale sale = open(NewSale.withStock(2).with("allowRebuy", false));
        Buyer buyer = newBuyer();
        String cancelled = sale.order(buyer);
        buyer.cancel(cancelled).expect(200);
        sale.awaitBooks(2, 0, 0);

        answered(() -> operator.rebuild(sale.id())).expect(200);

        assertHolds(sale, buyer, cancelled);
        assertThat(sale.buyTheRest()).isEqualTo(2);
    }

    @Test
    void idsThatOnlyLookAlikeAreDifferentBuyers() {
        List<String> ids = List.of("Ab", "ab", "ab ", "áb", "9007199254740992", "9007199254740993", "买家😀", "买家😁");
        Sale sale = saleOf(ids.size());

        Map<String, String> orders = ids.stream().collect(toMap(id -> id, id -> sale.order(client.buyer(id))));

        sale.awaitBooks(0, ids.size(), 0);
        orders.forEach((id, orderId) -> assertThat(
                        client.buyer(id).orders(sale.id()).json().path("items"))
                .extracting(
                        order -> order.path("buyerId").asString(),
                        order -> order.path("orderId").asString())
                .containsExactly(tuple(id, orderId)));
        assertProblem(client.buyer("ab").order(orders.get("Ab")), 404, "ORDER_NOT_FOUND");
    }

    private static void assertHolds(Sale sale, Buyer buyer, String orderId) {
        Reply repeat = sale.claim(buyer);
        assertProblem(repeat, 409, "ALREADY_PURCHASED");
        assertThat(repeat.orderId()).isEqualTo(orderId);
    }
}
