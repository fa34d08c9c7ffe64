package dev.seckill.loadtest.generator.report;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.seckill.loadtest.generator.engine.JourneyWorkload;
import dev.seckill.loadtest.generator.engine.Latency;
import dev.seckill.loadtest.generator.engine.Measurements;
import dev.seckill.loadtest.generator.engine.Outcomes;
import java.util.Locale;
import java.util.Map;

/**
 * What a run of journeys adds to its report.
 *
 * @param steps by step and outcome, each timed from its sending
 * @param purchases the journeys that ended with a paid order, timed from when they were due
 */
public record JourneyReport(Map<String, Map<String, Latency>> steps, Latency purchases, double purchasesPerSecond) {
    public static JourneyReport of(JourneyWorkload journeys, Measurements measured) {
        Latency purchases =
                measured.latency(outcome -> journeys.endsWithAPurchase() && outcome.equals(Outcomes.ACCEPTED));
        return new JourneyReport(journeys.steps(), purchases, measured.perSecond(purchases.requests()));
    }

    @JsonProperty
    public String sentence() {
        return String.format(
                Locale.ROOT,
                "%,d whole purchases, %,.1f a second over the run, with a p50 of %,.1f ms and a p99 of %,.1f ms.",
                purchases.requests(),
                purchasesPerSecond,
                purchases.p50(),
                purchases.p99());
    }
}
