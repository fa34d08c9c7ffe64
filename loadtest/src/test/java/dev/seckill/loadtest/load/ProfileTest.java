package dev.seckill.loadtest.load;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.seckill.loadtest.load.generator.Arrivals;
import dev.seckill.loadtest.load.generator.Crowd;
import dev.seckill.loadtest.load.generator.Mix;
import dev.seckill.loadtest.load.generator.Timetable;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ProfileTest {
    private static final long SECOND = 1_000_000_000L;

    @Test
    void aSpikeRisesTo1600TimesTheIdleRateWithinFiveSeconds() {
        Timetable spike = Profile.SPIKE.timetable(16_000, 30);

        assertThat(spike.dueBy(5 * SECOND) - spike.dueBy(4 * SECOND)).isEqualTo(10);
        assertThat(spike.dueBy(11 * SECOND) - spike.dueBy(10 * SECOND)).isEqualTo(16_000);
    }

    @Test
    void allButFourInAThousandOfASpikesRequestsAreRepeatsAndScripts() {
        long requests = 1_000_000;
        Mix mix = Profile.SPIKE.mix(requests, Crowd.BUYERS_MAX);

        long firsts =
                LongStream.range(0, requests).mapToInt(mix::buyerOf).distinct().count();

        assertThat(firsts).isCloseTo(4_000, withinPercentage(1));
    }

    @ParameterizedTest
    @EnumSource
    void eachRequestComesDueInOrderAndBeforeTheEnd(Profile profile) {
        Timetable timetable = profile.timetable(700, 7);

        long[] times = LongStream.range(0, timetable.requests())
                .map(request -> timetable.dueAt(request, 0))
                .toArray();

        assertThat(times).isSorted();
        assertThat(times[times.length - 1]).isBetween(6 * SECOND, 7 * SECOND);
        assertThat(timetable.dueBy(times[times.length / 2] + 1_000)).isEqualTo(times.length / 2 + 1);
        assertThat(timetable.dueAt(times.length, 0)).isEqualTo(Arrivals.NEVER);
    }

    @Test
    void scalpersHoldATenthOfTheAccountsAndEachSendsAHundredTimesAsMuch() {
        Mix mix = Profile.SCALPERS.mix(10_900, 500_000);

        Map<Integer, Long> sent =
                java.util.stream.LongStream.range(0, 10_900).boxed().collect(groupingBy(mix::buyerOf, counting()));

        assertThat(sent)
                .hasSize(1_000)
                .allSatisfy((buyer, requests) -> assertThat(requests).isEqualTo(buyer < 100 ? 100 : 1));
    }
}
