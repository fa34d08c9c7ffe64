package dev.seckill.selling.scripts;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.common.redis.Hold;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

@Tag("integration")
class RebuildStepsTest {
    private static final Claim BOBS = Claim.of("bob", "bobs", 1);
    private static final Map<String, Hold> ANN_HOLDS_ONE = Map.of("ann", new Hold(true, "anns", 1));

    @RegisterExtension
    static final RealRedis REDIS = new RealRedis();

    private RedisBucket bucket;

    @BeforeEach
    void openWithFiveUnits() {
        bucket = RedisBucket.open(REDIS, 0, 5);
    }

    @Test
    void aFenceNeedsAHigherEpoch() {
        assertThat(bucket.fence(1)).isFalse();
        assertThat(bucket.contents().phase()).isEqualTo("open");
        assertThat(bucket.fence(10)).isTrue();
        assertThat(bucket.fence(9)).isFalse();
        assertThat(bucket.contents().epoch()).isEqualTo(10);
    }

    @Test
    void anOpenBucketCannotBeLoaded() {
        assertThat(bucket.loadHolds(1, 1, ANN_HOLDS_ONE)).isFalse();
        assertThat(bucket.loadStock(1, 1, 99, 0, 0)).isFalse();
        assertThat(bucket.available()).isEqualTo(5);
    }

    @Test
    void aBucketReopensOnlyOnceItIsLoaded() {
        bucket.fence(2);
        assertThat(bucket.reopen(2)).isFalse();

        load(2);
        assertThat(bucket.reopen(2)).isTrue();
        assertThat(bucket.claim(BOBS)).isEqualTo("GRANTED");
    }

    @Test
    void anOvertakenRebuildCanNeitherLoadNorReopen() {
        bucket.fence(2);
        bucket.fence(3);

        assertThat(bucket.loadHolds(2, 0, Map.of())).isFalse();
        assertThat(bucket.loadStock(2, 0, 99, 0, 0)).isFalse();
        load(3);
        assertThat(bucket.reopen(2)).isFalse();
    }

    @Test
    void pagesOfHoldsAreTakenOnlyInTurn() {
        bucket.fence(2);

        assertThat(bucket.loadHolds(2, 1, Map.of())).isFalse();
        assertThat(bucket.loadHolds(2, 0, Map.of())).isTrue();
        assertThat(bucket.loadStock(2, 2, 4, 1, 0)).isFalse();
        assertThat(bucket.loadHolds(2, 1, ANN_HOLDS_ONE)).isTrue();
        assertThat(bucket.loadHolds(2, 0, Map.of())).isFalse();
        assertThat(bucket.contents().holds()).isEqualTo(ANN_HOLDS_ONE);
    }

    @Test
    void claimsMovesAndAdjustmentsNeedAnOpenBucket() {
        bucket.fence(2);
        assertClosedIn(2);

        load(2);
        assertClosedIn(2);
    }

    @Test
    void onlyAFenceCreatesKeys() {
        bucket.lose();

        assertClosedIn(1);
        assertThat(bucket.release("ann", "anns")).isEqualTo("MISSING");
        assertThat(bucket.terms(Terms.of(2, Terms.State.OPEN))).isFalse();
        assertThat(bucket.loadHolds(1, 0, ANN_HOLDS_ONE)).isFalse();
        assertThat(bucket.loadStock(1, 0, 5, 0, 0)).isFalse();
        assertThat(bucket.reopen(1)).isFalse();
        assertThat(REDIS.commands().keys("*")).isEmpty();

        bucket.fence(2);
        assertThat(REDIS.commands().keys("*")).containsExactly(bucket.keys().stock());
    }

    @Test
    void aBucketWithNoTermsDoesNotReopen() {
        bucket.lose();
        bucket.fence(2);
        load(2);

        assertThat(bucket.reopen(2)).isFalse();
    }

    @Test
    void aReleaseThatMeetsAFenceActsOnReopeningEvenOfALaterRebuild() {
        bucket.fence(2);
        assertThat(bucket.release("ann", "anns")).isEqualTo("DEFERRED");
        bucket.fence(3);
        load(3);

        bucket.reopen(3);

        assertThat(bucket.available()).isEqualTo(5);
        assertThat(bucket.contents().holds()).containsEntry("ann", new Hold(false, "anns", 1));
    }

    @Test
    void aFreedHoldThatARebuildLoadedStillStopsAReplayedClaim() {
        bucket.fence(2);
        bucket.loadHolds(2, 0, Map.of("bob", new Hold(false, "bobs", 1)));
        bucket.loadStock(2, 1, 5, 0, 0);
        bucket.reopen(2);

        assertThat(bucket.claim(BOBS)).isEqualTo("GRANTED");
        assertThat(bucket.available()).isEqualTo(5);
        assertThat(bucket.outbox()).isEmpty();
    }

    private void load(long epoch) {
        assertThat(bucket.loadHolds(epoch, 0, ANN_HOLDS_ONE)).isTrue();
        assertThat(bucket.loadStock(epoch, 1, 4, 1, 0)).isTrue();
    }

    private void assertClosedIn(long epoch) {
        Bucket.Contents before = bucket.contents();
        assertThat(bucket.claim(BOBS)).isEqualTo("NOT_OPEN");
        assertThat(bucket.give(epoch, 1, 1)).isEqualTo(-1);
        assertThat(bucket.receive(epoch, 1, 1)).isZero();
        assertThat(bucket.adjust(epoch, 1, 1)).isEqualTo("NOT_OPEN");
        assertThat(bucket.contents()).isEqualTo(before);
    }
}
