package dev.seckill.loadtest.audit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.loadtest.store.StoredCampaign;
import dev.seckill.loadtest.store.StoredCampaign.Limits;
import dev.seckill.loadtest.store.StoredCampaign.Order;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CampaignRulesTest {

    private static final List<Order> TWO_PAIRS =
            List.of(new Order("a", "ann", "shoe", 1), new Order("b", "ann", "shoe", 1));
    private static final Limits GENEROUS = new Limits(3, 2);

    @ParameterizedTest
    @CsvSource({"3, 2, false, 0", "1, 2, false, 1", "3, 1, false, 1", "1, 1, true, 0"})
    void aBuyerPastALimitIsFoundUnlessItWasLoweredLater(
            int perBuyer, int perProduct, boolean wasEdited, int unitsOver) {
        var campaign = new StoredCampaign(
                new Limits(perBuyer, perProduct),
                wasEdited,
                true,
                TWO_PAIRS,
                Map.of("a", GENEROUS, "b", GENEROUS),
                Set.of());

        assertThat(Finding.Kind.OVER_LIMIT.countIn(CampaignRules.inLedger(campaign)))
                .isEqualTo(unitsOver);
    }

    @Test
    void anOrderThatEitherStoreCountsWronglyIsFound() {
        var campaign =
                new StoredCampaign(GENEROUS, false, true, TWO_PAIRS, Map.of("a", GENEROUS), Set.of("a", "freed"));

        assertThat(CampaignRules.inLedger(campaign)).extracting(Finding::kind).containsExactly(Finding.Kind.DRIFT);
        assertThat(CampaignRules.betweenStores(campaign))
                .extracting(Finding::identity)
                .containsExactly("PHANTOM allowance b", "STRANDED allowance freed");
    }
}
