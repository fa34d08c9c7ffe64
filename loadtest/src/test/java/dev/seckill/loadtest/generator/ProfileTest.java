package dev.seckill.loadtest.generator;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.seckill.loadtest.generator.engine.ArrivalSchedule;
import dev.seckill.loadtest.generator.engine.Arrivals;
import dev.seckill.loadtest.generator.engine.BuyerPool;
import dev.seckill.loadtest.generator.engine.TrafficMix;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ProfileTest {
    private static final long SECOND = 1_000_000_000L;

    @Test
    void aSpikeRisesTo1600TimesTheIdleRateWithinFiveSeconds() {
        ArrivalSchedule spike = Profile.SPIKE.schedule(16_000, 30);

        assertThat(spike.dueBy(5 * SECOND) - spike.dueBy(4 * SECOND)).isEqualTo(10);
        assertThat(spike.dueBy(11 * SECOND) - spike.dueBy(10 * SECOND)).isEqualTo(16_000);
    }

    @Test
    void allButFourInAThousandOfASpikesRequestsAreRepeatsAndScripts() {
        long requests = 1_000_000;
        TrafficMix mix = Profile.SPIKE.mix(requests, BuyerPool.BUYERS_MAX);

        long firsts =
                LongStream.range(0, requests).mapToInt(mix::buyerOf).distinct().count();

        assertThat(firsts).isCloseTo(4_000, withinPercentage(1));
    }

    @ParameterizedTest
    @EnumSource
    void eachRequestComesDueInOrderAndBeforeTheEnd(Profile profile) {
        ArrivalSchedule schedule = profile.schedule(700, 7);

        long[] times = LongStream.range(0, schedule.requests())
                .map(request -> schedule.dueAt(request, 0))
                .toArray();

        assertThat(times).isSorted();
        assertThat(times[times.length - 1]).isBetween(6 * SECOND, 7 * SECOND);
        assertThat(schedule.dueBy(times[times.length / 2] + 1_000)).isEqualTo(times.length / 2 + 1);
        assertThat(schedule.dueAt(times.length, 0)).isEqualTo(Arrivals.NEVER);
    }

    @Test
    void scalpersHoldATenthOfTheAccountsAndEachSendsAHundredTimesAsMuch() {
        TrafficMix mix = Profile.SCALPERS.mix(10_900, 500_000);

        Map<Integer, Long> sent =
                java.util.stream.LongStream.range(0, 10_900).boxed().collect(groupingBy(mix::buyerOf, counting()));

        assertThat(sent)
                .hasSize(1_000)
                .allSatisfy((buyer, requests) -> assertThat(requests).isEqualTo(buyer < 100 ? 100 : 1));
    }
}
