package dev.seckill.system.mending;

import static dev.seckill.system.support.Checks.eventually;
import static dev.seckill.system.support.Traffic.answered;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.loadtest.client.Buyer;
import dev.seckill.loadtest.client.NewSale;
import dev.seckill.system.support.AbstractSingleInstanceTest;
import dev.seckill.system.support.BackgroundBuyers;
import dev.seckill.system.support.Sale;
import dev.seckill.system.support.StackClassOrderer;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Order(StackClassOrderer.FIRST)
class DriftTest extends AbstractSingleInstanceTest {
    private static final int STOCK = 6;

    /** A sale with one live order, into which drift has been planted. */
    private record Drifted(Sale sale, Buyer holder, String orderId, List<String> buckets) {}

    /** All are planted first, so that the reconciler's waits overlap. */
    @TestFactory
    List<DynamicTest> driftIsMendedWithNobodyAsking() {
        return Stream.of(Drift.values())
                .map(drift -> {
                    Drifted drifted = saleWith(drift);
                    return DynamicTest.dynamicTest(drift.name(), () -> {
                        eventually().untilAsserted(() -> assertRebuilt(drifted));
                        assertSellsExactlyWhatIsLeft(drifted);
                    });
                })
                .toList();
    }

    @ParameterizedTest
    @EnumSource(Drift.class)
    void driftIsMendedByTheTimeReconcileAnswers(Drift drift) {
        Drifted drifted = saleWith(drift);

        answered(() -> operator.reconcile(drifted.sale().id())).expect(200);

        assertRebuilt(drifted);
        assertSellsExactlyWhatIsLeft(drifted);
    }

    @Test
    void aHalfDoneMoveIsFinishedWithNoBuyerAndNoRebuild() {
        Sale sale = open(NewSale.withStock(STOCK).buckets(2));
        String giver = redis.bucket(sale, 0);
        String taker = redis.bucket(sale, 1);

        redis.atomically(() -> {
            redis.commands().hincrby(giver, "available", -2);
            redis.commands().hincrby(giver, "sent:1", 2);
        });

        eventually().until(() -> redis.number(taker, "available") == 5);
        assertThat(redis.number(taker, "epoch")).isEqualTo(1);
        sale.awaitBooks(STOCK, 0, 0);
    }

    @Test
    void reconcilingASoundSaleInMidRushRebuildsNothing() {
        Sale sale = saleOf(10_000);

        try (var crowd = new BackgroundBuyers(sale)) {
            for (int round = 0; round < 3; round++) {
                crowd.awaitMoreOrders();
                assertThat(answered(() -> operator.reconcile(sale.id()))
                                .expect(200)
                                .text("rebuilt"))
                        .isEqualTo("false");
            }
        }
        assertThat(redis.number(redis.bucket(sale, 0), "epoch")).isEqualTo(1);
    }

    @Test
    void rebuildsInMidRushLoseNoAcceptedClaim() {
        Sale sale = saleOf(10_000);
        var crowd = new BackgroundBuyers(sale);

        try (crowd) {
            for (int round = 0; round < 3; round++) {
                crowd.awaitMoreOrders();
                assertThat(answered(() -> operator.rebuild(sale.id()))
                                .expect(200)
                                .text("rebuilt"))
                        .isEqualTo("true");
            }
            crowd.awaitMoreOrders();
        }

        int sold = crowd.orderIds().size();
        sale.awaitBooks(10_000 - sold, sold, 0);
        assertThat(sale.orderIds()).containsExactlyInAnyOrderElementsOf(crowd.orderIds());
    }

    private Drifted saleWith(Drift drift) {
        Sale sale = open(NewSale.withStock(STOCK).buckets(2));
        Buyer holder = newBuyer();
        var drifted =
                new Drifted(sale, holder, sale.order(holder), List.of(redis.bucket(sale, 0), redis.bucket(sale, 1)));
        drift.plant(redis, sale, holder.id(), drifted.orderId());
        return drifted;
    }

    private void assertRebuilt(Drifted drifted) {
        List<Map<String, String>> buckets =
                drifted.buckets().stream().map(redis.commands()::hgetall).toList();
        assertThat(buckets).extracting(bucket -> bucket.get("phase")).containsOnly("open");
        assertThat(buckets.getFirst().get("epoch"))
                .isEqualTo(buckets.getLast().get("epoch"))
                .isNotEqualTo("1");
    }

    private static void assertSellsExactlyWhatIsLeft(Drifted drifted) {
        Sale sale = drifted.sale();
        assertThat(sale.claim(drifted.holder()).orderId()).isEqualTo(drifted.orderId());
        sale.awaitRemaining(STOCK - 1);
        assertThat(sale.buyTheRest()).isEqualTo(STOCK - 1);
        sale.awaitBooks(0, STOCK, 0);
    }
}
