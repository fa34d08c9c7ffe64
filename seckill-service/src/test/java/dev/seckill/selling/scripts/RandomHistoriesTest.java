package dev.seckill.selling.scripts;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.common.redis.Hold;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each step of a random history is checked against the model, and each history's end against the ledger. */
@Tag("integration")
class RandomHistoriesTest {
    private static final int STEPS = 400;

    @RegisterExtension
    static final RealRedis REDIS = new RealRedis();

    static LongStream seeds() {
        return LongStream.rangeClosed(1, Long.getLong("seckill.seeds", 12));
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void noOrderOfStepsOrReplaysLosesOrInventsAUnit(long seed) {
        var sale = new RandomSale(REDIS, seed);
        for (int round = 0; round < 3; round++) {
            sale.run(STEPS);
            sale.settle();

            assertThat(sale.ledger().rejected()).isEmpty();
            assertAgreesWithTheLedger(sale);
        }
        assertThat(queued(sale)).as("claims granted").isNotEmpty().doesNotHaveDuplicates();
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void oneRebuildMendsWhateverFollowedTheLossOfABucket(long seed) {
        var sale = new RandomSale(REDIS, seed);
        for (int loss = 0; loss < 4; loss++) {
            sale.run(STEPS / 4);
            sale.loseABucket();
        }
        sale.settle();

        sale.rebuild();

        assertAgreesWithTheLedger(sale);
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void nothingThatArrivesAfterTheEndGrantsAClaim(long seed) {
        var sale = new RandomSale(REDIS, seed);
        sale.run(STEPS / 2);
        sale.end();
        List<String> granted = queued(sale);

        sale.run(STEPS / 2);

        assertThat(queued(sale)).isEqualTo(granted);
    }

    private static void assertAgreesWithTheLedger(RandomSale sale) {
        List<Bucket.Contents> buckets = sale.buckets();
        Map<String, Hold> holds = new HashMap<>();
        for (Bucket.Contents bucket : buckets) {
            assertThat(bucket.phase()).isEqualTo("open");
            assertThat(bucket.available()).isNotNegative();
            assertThat(bucket.taken()).isEqualTo(ModelLedger.unitsIn(bucket.holds()));
            holds.putAll(bucket.holds());
        }
        assertThat(holds).isEqualTo(sale.ledger().holds());
        assertThat(buckets.stream().mapToLong(Bucket.Contents::available).sum())
                .isEqualTo(sale.ledger().unallocated());
        assertThat(buckets.stream().mapToLong(Bucket.Contents::share).sum())
                .isEqualTo(sale.ledger().stock());
    }

    private static List<String> queued(RandomSale sale) {
        return sale.buckets().stream()
                .flatMap(bucket -> bucket.queued().stream())
                .toList();
    }
}
