package dev.seckill.ordering.intake;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.common.batch.ParallelGroups;
import dev.seckill.common.campaign.CampaignLimits;
import dev.seckill.common.id.CampaignRef;
import dev.seckill.common.id.Lane;
import dev.seckill.common.id.OrderId;
import dev.seckill.common.id.SaleIds;
import dev.seckill.common.ledger.CampaignLedgerApi;
import dev.seckill.common.ledger.LedgerSale;
import dev.seckill.common.message.ClaimAccepted;
import dev.seckill.ordering.order.Order;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The ledger's own check of a campaign's limits, which holds whatever Redis has granted. */
@Tag("integration")
class CampaignLimitsTest {

    @RegisterExtension
    static final OrderServiceExtension LEDGER = new OrderServiceExtension();

    private static final CampaignLimits LIMITS = new CampaignLimits(3, 1);

    @Test
    void aClaimPastEitherLimitIsRejectedUntilAnOrderIsFreed() {
        CampaignRef campaign = newCampaign();
        SaleFixture small = saleOf(campaign, "shoe");
        SaleFixture large = saleOf(campaign, "shoe");

        List<Order> sizes =
                small.write(claim(small, "ann", LIMITS), claim(large, "ann", LIMITS), claim(large, "Ann", LIMITS));
        assertThat(sizes).extracting(Order::cancelReason).containsExactlyInAnyOrder(null, "LIMIT_REACHED", null);
        assertThat(Stream.of("Shoe", "hat", "bag").map(product -> buy(saleOf(campaign, product), LIMITS)))
                .containsExactly(true, true, false);

        small.cancel(sizes.stream().filter(Order::holdsUnits).findFirst().orElseThrow());

        assertThat(List.of(buy(large, LIMITS), buy(small, LIMITS))).containsExactly(true, false);
    }

    @Test
    void claimsThatOvertakeEachOtherWhileALimitChangesAreAllKept() {
        CampaignRef campaign = newCampaign();

        assertThat(buy(saleOf(campaign, "hat"), new CampaignLimits(2, null))).isTrue();
        assertThat(buy(saleOf(campaign, "bag"), new CampaignLimits(1, null))).isTrue();
        assertThat(buy(saleOf(campaign, "cap"), new CampaignLimits(2, null))).isFalse();
    }

    @Test
    void aClaimThatNamesNoLimitsIsHeldToTheSales() {
        CampaignRef campaign = newCampaign();

        assertThat(List.of(buy(saleOf(campaign, "shoe"), null), buy(saleOf(campaign, "shoe"), null)))
                .containsExactly(true, false);
    }

    @Test
    void twoTransactionsCannotEachGrantABuyersLastUnit() {
        CampaignRef campaign = newCampaign();
        List<SaleFixture> sizes = List.of(saleOf(campaign, "shoe"), saleOf(campaign, "shoe"));

        for (int round = 0; round < 20; round++) {
            String buyerId = "buyer-" + round;
            List<ClaimAccepted> claims =
                    sizes.stream().map(size -> claim(size, buyerId, LIMITS)).toList();

            assertThat(ParallelGroups.runAll(
                            claims, claim -> sizes.getFirst().write(claim).getFirst()))
                    .filteredOn(Order::holdsUnits)
                    .hasSize(1);
        }
    }

    private static CampaignRef newCampaign() {
        return new CampaignRef(Lane.REAL, CampaignRef.nextId(), 1, 8);
    }

    private static SaleFixture saleOf(CampaignRef campaign, String productId) {
        var sale = new SaleFixture(LEDGER, campaign.place(SaleIds.next(), productId));
        LEDGER.part(CampaignLedgerApi.class)
                .addSales(List.of(new LedgerSale(
                        sale.ref(),
                        1,
                        productId,
                        "Title",
                        100,
                        "CNY",
                        true,
                        true,
                        1800,
                        60,
                        false,
                        false,
                        false,
                        null,
                        null,
                        false,
                        false,
                        null,
                        null,
                        null,
                        null,
                        null,
                        LIMITS,
                        null,
                        null)));
        return sale;
    }

    private static boolean buy(SaleFixture sale, CampaignLimits limits) {
        return sale.write(claim(sale, "ann", limits)).getFirst().holdsUnits();
    }

    private static ClaimAccepted claim(SaleFixture sale, String buyerId, CampaignLimits limits) {
        return new ClaimAccepted(
                ClaimAccepted.VERSION,
                OrderId.next(sale.ref(), Instant.now()).value(),
                sale.ref().id(),
                buyerId,
                1,
                500,
                null,
                CampaignLedgerApi.FIRST_EPOCH,
                null,
                null,
                limits);
    }
}
