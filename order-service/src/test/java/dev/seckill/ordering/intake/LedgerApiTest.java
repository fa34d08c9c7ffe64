package dev.seckill.ordering.intake;

import static dev.seckill.common.ledger.Adjustment.NOT_TAKEN;
import static dev.seckill.common.ledger.Adjustment.Verdict.APPLIED;
import static dev.seckill.common.ledger.Adjustment.Verdict.REFUSED;
import static dev.seckill.common.ledger.Adjustment.Verdict.STALE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.common.ledger.LedgerCounters;
import dev.seckill.common.ledger.LedgerHold;
import dev.seckill.common.ledger.LedgerTotals;
import dev.seckill.ordering.order.Order;
import dev.seckill.ordering.order.OrderStatus;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What rebuilds and stock adjustments rely on. */
@Tag("integration")
class LedgerApiTest {
    @RegisterExtension
    static final OrderServiceExtension LEDGER = new OrderServiceExtension();

    private SaleFixture sale;

    @BeforeEach
    void openWithTenUnits() {
        sale = LEDGER.saleOf(10);
    }

    @Test
    void olderTermsThatArriveLateChangeNothing() {
        sale.put(3, 10, false);
        sale.put(2, 10, true);
        sale.cancel(sale.order("ann", 1));

        assertThat(sale.order("ann", 1).status()).isEqualTo(OrderStatus.REJECTED);
    }

    @Test
    void newTermsNeverResetTheStock() {
        sale.order("ann", 4);

        sale.put(2, 99, true);

        assertThat(sale.counters())
                .extracting(LedgerCounters::stock, LedgerCounters::allocated)
                .containsExactly(10, 4);
    }

    @Test
    void noEpochIsHandedOutTwiceAndTakingOneDoesNotEnterIt() {
        assertThat(sale.api().newEpoch(sale.ref(), 0)).isEqualTo(2);
        assertThat(sale.api().newEpoch(sale.ref(), 7)).isEqualTo(8);
        assertThat(sale.api().newEpoch(sale.ref(), 0)).isEqualTo(9);
        assertThat(sale.counters().epoch()).isEqualTo(1);
    }

    @Test
    void anOvertakenOrRepeatedRebuildLeavesTheLedgersEpochAlone() {
        long overtaken = sale.api().newEpoch(sale.ref(), 0);
        long present = sale.enterNewEpoch();
        sale.order("ann", 2);
        var counters = new LedgerCounters(present, 10, 2, 2, 0, 0);

        assertThat(sale.api().enterEpoch(sale.ref(), overtaken)).isEqualTo(counters);
        assertThat(sale.api().enterEpoch(sale.ref(), present)).isEqualTo(counters);
    }

    @Test
    void holdersAreLiveAndFreedOrdersInTurnAndNoRejectedOnes() {
        Order freed = sale.order("ann", 2);
        sale.cancel(freed);
        sale.order("bob", 11);
        Order live = sale.order("ann", 3);

        assertThat(sale.api().holders(sale.ref(), 0))
                .containsExactly(
                        new LedgerHold(1, "ann", "", freed.id(), 2, false),
                        new LedgerHold(2, "ann", "", live.id(), 3, true));
        assertThat(sale.api().holders(sale.ref(), 1))
                .extracting(LedgerHold::orderId)
                .containsExactly(live.id());
        assertThat(sale.api().holders(sale.ref(), 2)).isEmpty();
    }

    @Test
    void totalsCountUnitsByStatusAndAFreeOrderIsSoldAtOnce() {
        sale.order("ann", 2);
        sale.write(sale.claim("bob", 3, 0, null));
        sale.cancel(sale.order("cy", 4));

        assertThat(sale.api().totals(sale.ref()))
                .isEqualTo(new LedgerTotals(new LedgerCounters(1, 10, 5, 9, 0, 0), 2, 3));
    }

    @Test
    void anAdjustmentActsOnce() {
        assertThat(sale.adjust(1, 5, NOT_TAKEN)).isEqualTo(APPLIED);
        assertThat(sale.adjust(1, 5, NOT_TAKEN)).isEqualTo(APPLIED);
        assertThat(sale.adjust(2, -3, 1)).isEqualTo(APPLIED);
        assertThat(sale.adjust(1, 5, NOT_TAKEN)).isEqualTo(STALE);
        assertThat(sale.counters().stock()).isEqualTo(12);
    }

    @Test
    void stockIsLoweredOnlyAsFarAsTheOrdersStillFit() {
        sale.order("ann", 7);

        assertThat(sale.adjust(1, -4, 1)).isEqualTo(REFUSED);
        assertThat(sale.adjust(2, -3, 1)).isEqualTo(APPLIED);
        assertThat(sale.counters().stock()).isEqualTo(7);
    }

    @Test
    void unitsThatRedisGaveUpBeforeARebuildMustBeTakenAgain() {
        long epoch = sale.enterNewEpoch();

        assertThat(sale.adjust(1, -3, epoch - 1)).isEqualTo(STALE);
        assertThat(sale.counters().stock()).isEqualTo(10);
        assertThat(sale.adjust(1, -3, epoch)).isEqualTo(APPLIED);
    }

    @Test
    void aLoweringThatRedisRefusedStaysRefused() {
        assertThat(sale.adjust(1, -3, NOT_TAKEN)).isEqualTo(REFUSED);
        assertThat(sale.adjust(1, -3, 1)).isEqualTo(REFUSED);
        assertThat(sale.counters().stock()).isEqualTo(10);
    }
}
