package dev.seckill.system.mending;

import static dev.seckill.system.support.Checks.assertNamesField;
import static dev.seckill.system.support.Checks.assertProblem;
import static dev.seckill.system.support.Traffic.answered;
import static dev.seckill.system.support.Traffic.atOnce;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.loadtest.client.NewSale;
import dev.seckill.loadtest.client.Reply;
import dev.seckill.loadtest.client.Request;
import dev.seckill.system.support.AbstractSingleInstanceTest;
import dev.seckill.system.support.BackgroundBuyers;
import dev.seckill.system.support.Sale;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class StockAdjustmentTest extends AbstractSingleInstanceTest {
    @Test
    void moreStockReopensASoldOutSale() {
        Sale sale = saleOf(2);
        sale.buyTheRest();
        sale.awaitState("SOLD_OUT");

        adjust(sale, 3, "delivery").expect(200);

        sale.awaitState("OPEN");
        assertThat(sale.buyTheRest()).isEqualTo(3);
        sale.awaitBooks(0, 5, 0);
    }

    @Test
    void anAdjustmentActsOnceHoweverOftenAndLateItIsRepeated() {
        Sale sale = saleOf(10);

        assertThat(atOnce(Collections.nCopies(4, "delivery"), key -> adjust(sale, 5, key)))
                .extracting(Reply::status)
                .containsOnly(200);
        adjust(sale, -2, "damaged").expect(200);
        answered(() -> operator.rebuild(sale.id())).expect(200);
        adjust(sale, 5, "delivery").expect(200);
        adjust(sale, -2, "damaged").expect(200);

        sale.awaitBooks(13, 0, 0);
        assertThat(operator.sale(sale.id()).number("stock")).isEqualTo(13);
    }

    @Test
    void loweringTakesUnitsFromEveryBucketButNoneThatABuyerHolds() {
        Sale sale = open(NewSale.withStock(10).buckets(8));
        newBuyers(3).forEach(sale::order);

        assertProblem(adjust(sale, -8, "too many"), 409, "NOT_ENOUGH_STOCK");
        sale.awaitBooks(7, 3, 0);
        adjust(sale, -7, "the rest").expect(200);

        assertProblem(sale.claim(newBuyer()), 409, "SOLD_OUT");
        sale.awaitBooks(0, 3, 0);
    }

    @Test
    void adjustmentsInMidRushKeepTheBooksWithNoRebuild() {
        Sale sale = saleOf(10_000);
        var crowd = new BackgroundBuyers(sale);

        try (crowd) {
            crowd.awaitMoreOrders();
            assertThat(atOnce(List.of(500, -3_000, 40, -2_000), delta -> adjust(sale, delta, "by " + delta)))
                    .extracting(Reply::status)
                    .containsOnly(200);
            crowd.awaitMoreOrders();
        }

        int sold = crowd.orderIds().size();
        sale.awaitBooks(5_540 - sold, sold, 0);
        assertThat(redis.number(redis.bucket(sale, 0), "epoch")).isEqualTo(1);
    }

    @Test
    void theAuditLogSaysWhetherAnAdjustmentWasMade() {
        Sale sale = saleOf(5);

        adjust(sale, -2, "damaged").expect(200);
        adjust(sale, -2, "damaged").expect(200);
        adjust(sale, -9, "too many").expect(409);

        assertThat(operator.send(Request.get("/admin/audit-log")).json().path("items"))
                .filteredOn(entry -> entry.path("target").asString().equals(sale.id())
                        && entry.path("details").has("delta"))
                .extracting(entry -> entry.path("action").asString() + " " + entry.at("/details/delta"))
                .containsExactly("sale.adjust-stock-refused -9", "sale.adjust-stock -2");
    }

    @Test
    void aBadAdjustmentIsRefusedWithItsCause() {
        Sale sale = saleOf(5);
        adjust(sale, 1, "used").expect(200);

        assertNamesField(adjust(sale, 2, "used"), "Idempotency-Key");
        assertNamesField(adjust(sale, 0, "nothing"), "delta");
        assertNamesField(adjust(sale, 10_000_000, "past the limit"), "delta");
        assertNamesField(
                operator.send(Request.post("/admin/sales/" + sale.id() + "/stock-adjustments")
                        .json(Map.of("delta", 1))),
                "Idempotency-Key");
        sale.awaitBooks(6, 0, 0);
    }

    private Reply adjust(Sale sale, int delta, String key) {
        return answered(() -> operator.adjustStock(sale.id(), delta, key));
    }
}
