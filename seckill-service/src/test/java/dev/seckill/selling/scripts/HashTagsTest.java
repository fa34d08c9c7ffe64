package dev.seckill.selling.scripts;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.common.id.CampaignRef;
import dev.seckill.common.id.Lane;
import dev.seckill.common.id.SaleRef;
import dev.seckill.common.id.Shard;
import dev.seckill.common.redis.BucketKeys;
import dev.seckill.common.redis.LaneKeys;
import io.lettuce.core.cluster.SlotHash;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class HashTagsTest {
    private static final SaleRef SALE = new SaleRef(Lane.REAL, "s0000001", new Shard(0, 0), 16);

    @Test
    void theSixteenTagsLieOneInEachSixteenthOfTheCluster() {
        assertThat(BucketKeys.outboxes(Lane.REAL))
                .extracting(key -> SlotHash.getSlot(key) * 16 / SlotHash.SLOT_COUNT)
                .containsExactlyInAnyOrderElementsOf(
                        IntStream.range(0, 16).boxed().toList());
    }

    @Test
    void theKeysThatOneScriptTakesShareASlot() {
        for (int bucket = 0; bucket < SALE.buckets(); bucket++) {
            BucketKeys keys = BucketKeys.of(SALE, bucket);
            assertThat(slotsOf(keys.all())).hasSize(1);
        }
        assertThat(slotsOf(new LaneKeys(Lane.REAL).feed())).hasSize(1);
    }

    @Test
    void aBuyersKeysInEverySaleOfACampaignShareASlot() {
        var campaign = new CampaignRef(Lane.REAL, "c0000001", 0, 16);
        List<String> keys = IntStream.range(0, 20)
                .mapToObj(sale -> campaign.place("s%07d".formatted(sale), "product-" + sale))
                .flatMap(sale -> BucketKeys.home(sale, "ann").all().stream())
                .toList();

        assertThat(keys).contains(BucketKeys.allowances(campaign, campaign.homeBucket("ann")));
        assertThat(slotsOf(keys)).hasSize(1);
    }

    private static Set<Integer> slotsOf(List<String> keys) {
        return keys.stream().map(SlotHash::getSlot).collect(toSet());
    }
}
