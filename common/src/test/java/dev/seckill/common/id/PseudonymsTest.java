package dev.seckill.common.id;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;

class PseudonymsTest {

    @Test
    void aPseudonymKeepsTheHomeBucketAndIsNotReplacedAgain() {
        var random = new Random(618);
        for (int buckets = 1; buckets <= SaleRef.BUCKETS_MAX; buckets++) {
            String buyerId = "buyer-" + random.nextLong();
            String orderId = "order-" + random.nextLong();

            String pseudonym = Pseudonyms.of(buyerId, orderId, buckets);

            assertThat(pseudonym).doesNotContain(buyerId);
            assertThat(StableHash.of(pseudonym, buckets)).isEqualTo(StableHash.of(buyerId, buckets));
            assertThat(Pseudonyms.of(pseudonym, orderId, buckets)).isEqualTo(pseudonym);
        }
    }

    @Test
    void aBuyerWhoseIdOnlyLooksErasedIsStillErased() {
        assertThat(Pseudonyms.of("erased-ann", "order-1", 8)).doesNotContain("ann");
    }
}
