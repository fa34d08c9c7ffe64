package dev.seckill.selling.scripts;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

@Tag("integration")
class MovesAndAdjustmentsTest {
    private static final long EPOCH = 1;
    private static final int GIVER = 0;
    private static final int TAKER = 1;

    @RegisterExtension
    static final RealRedis REDIS = new RealRedis();

    private RedisBucket giver;
    private RedisBucket taker;

    @BeforeEach
    void openWithFiveUnitsInTheGiver() {
        giver = RedisBucket.open(REDIS, GIVER, 5);
        taker = RedisBucket.open(REDIS, TAKER, 0);
    }

    @Test
    void aGiverGivesNoMoreThanItHas() {
        assertThat(giver.give(EPOCH, TAKER, 8)).isEqualTo(5);
        assertThat(giver.available()).isZero();
    }

    @Test
    void theNextBorrowerFinishesAHalfDoneMove() {
        giver.give(EPOCH, TAKER, 5);

        assertThat(taker.receive(EPOCH, GIVER, giver.give(EPOCH, TAKER, 1))).isEqualTo(5);
        assertThat(taker.available()).isEqualTo(5);
    }

    @Test
    void repeatedAndOvertakenReceiptsAddNothing() {
        long earlier = giver.give(EPOCH, TAKER, 1);
        long later = giver.give(EPOCH, TAKER, 2);

        assertThat(taker.receive(EPOCH, GIVER, later)).isEqualTo(3);
        assertThat(taker.receive(EPOCH, GIVER, earlier)).isZero();
        assertThat(taker.receive(EPOCH, GIVER, later)).isZero();
        assertThat(taker.available()).isEqualTo(3);
    }

    @Test
    void unitsSentBeforeARebuildDoNotArriveAfterIt() {
        long sent = giver.give(EPOCH, TAKER, 2);
        taker.fence(2);
        taker.loadHolds(2, 0, Map.of());
        taker.loadStock(2, 1, 1, 0, 0);
        taker.reopen(2);

        assertThat(taker.receive(EPOCH, GIVER, sent)).isZero();
        assertThat(taker.give(EPOCH, GIVER, 1)).isEqualTo(-1);
        assertThat(taker.available()).isEqualTo(1);
    }

    @Test
    void anAdjustmentActsOnceHoweverLateItIsRepeated() {
        giver.adjust(EPOCH, 1, 10);
        giver.adjust(EPOCH, 2, -3);

        assertThat(giver.adjust(EPOCH, 1, 10)).isEqualTo("APPLIED");
        assertThat(giver.adjust(EPOCH, 2, -3)).isEqualTo("APPLIED");
        assertThat(giver.available()).isEqualTo(12);
    }

    @Test
    void loweringNeverTakesUnitsThatBuyersHold() {
        giver.claim(Claim.of("ann", "first", 2));

        assertThat(giver.adjust(EPOCH, 1, -4)).isEqualTo("SHORT");
        assertThat(giver.adjust(EPOCH, 1, -3)).isEqualTo("APPLIED");
        assertThat(giver.available()).isZero();
    }

    @Test
    void anAdjustmentThatARebuildHasCountedIsNotAddedAgain() {
        giver.fence(2);
        giver.loadHolds(2, 0, Map.of());
        giver.loadStock(2, 1, 15, 0, 1);
        giver.reopen(2);

        assertThat(giver.adjust(2, 1, 10)).isEqualTo("APPLIED");
        assertThat(giver.available()).isEqualTo(15);
    }
}
