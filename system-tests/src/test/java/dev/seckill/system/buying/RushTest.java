package dev.seckill.system.buying;

import static dev.seckill.system.support.Checks.assertProblem;
import static dev.seckill.system.support.Traffic.atOnce;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.loadtest.client.Buyer;
import dev.seckill.loadtest.client.NewSale;
import dev.seckill.loadtest.client.Reply;
import dev.seckill.system.support.AbstractSingleInstanceTest;
import dev.seckill.system.support.AbstractStackTest;
import dev.seckill.system.support.RedisState;
import dev.seckill.system.support.Sale;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RushTest extends AbstractSingleInstanceTest {
    @Test
    void aHundredAndTwentyBuyersAtOnceForFourUnitsMakeFourOrders() {
        Sale sale = saleOf(4);

        List<Reply> replies = atOnce(newBuyers(120), sale::claim);

        assertThat(replies).filteredOn(reply -> reply.code().equals("SOLD_OUT")).hasSize(116);
        sale.awaitBooks(0, 4, 0);
        assertThat(sale.orderIds()).containsExactlyInAnyOrderElementsOf(ordersIn(replies));
    }

    @Test
    void oneBuyersFiveHundredClaimsAtOnceMakeOneOrderAndLeaveTheRestToOthers() {
        Sale sale = saleOf(100);

        List<Reply> replies = atOnce(Collections.nCopies(500, newBuyer()), sale::claim);

        assertThat(replies)
                .allSatisfy(reply -> assertThat(reply.orderId()).as("%s", reply).isNotEmpty());
        assertThat(ordersIn(replies)).hasSize(1);
        assertThat(replies).filteredOn(reply -> reply.status() == 202).hasSizeLessThanOrEqualTo(1);
        assertThat(ordersIn(atOnce(newBuyers(99), sale::claim))).hasSize(99);
        sale.awaitBooks(0, 100, 0);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 7})
    void threeUnitsOverEightBucketsAllSellToBuyersOfOneHomeBucket(int home) {
        Sale sale = open(NewSale.withStock(3).buckets(8));
        List<Buyer> neighbours = Stream.generate(AbstractStackTest::newBuyerId)
                .filter(id -> RedisState.homeBucket(id, 8) == home)
                .limit(6)
                .map(client::buyer)
                .toList();

        assertThat(ordersIn(atOnce(neighbours, sale::claim))).hasSize(3);

        sale.awaitBooks(0, 3, 0);
        assertThat(redis.number(redis.bucket(sale, home), "taken")).isEqualTo(3);
    }

    @Test
    void aClaimForTwoSucceedsWhenTwoBucketsHoldOneEach() {
        Sale sale = open(NewSale.withStock(2).buckets(2).maxQuantity(2));
        assertThat(List.of(0, 1)).allMatch(index -> redis.number(redis.bucket(sale, index), "available") == 1);

        String orderId = sale.order(newBuyer(), 2);

        assertThat(operator.order(orderId).number("amount")).isEqualTo(2 * NewSale.PRICE);
        sale.awaitBooks(0, 2, 0);
    }

    @Test
    void buyersWhoEachWantSeveralUnitsDoNotStarveOneAnother() {
        Sale sale = open(NewSale.withStock(10).buckets(8).maxQuantity(3));

        assertThat(ordersIn(atOnce(newBuyers(20), buyer -> sale.claim(buyer, 3))))
                .hasSize(3);

        assertProblem(sale.claim(newBuyer(), 2), 409, "NOT_ENOUGH_STOCK");
        assertThat(sale.buyTheRest()).isEqualTo(1);
        sale.awaitBooks(0, 10, 0);
    }

    private static Set<String> ordersIn(List<Reply> replies) {
        return replies.stream().map(Reply::orderId).filter(id -> !id.isEmpty()).collect(toSet());
    }
}
