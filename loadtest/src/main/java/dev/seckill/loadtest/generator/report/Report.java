package dev.seckill.loadtest.generator.report;

import dev.seckill.loadtest.generator.engine.Latency;
import dev.seckill.loadtest.generator.engine.Measurements;
import dev.seckill.loadtest.generator.engine.Outcomes;
import dev.seckill.loadtest.generator.engine.SecondStatistics;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * All that a load test found. This is the form of {@code report.json}; times are in milliseconds unless named otherwise.
 *
 * @param outcomes what the clients were told
 * @param funnel how many requests each layer answered meanwhile, as the gateways counted them
 * @param books the sale's books afterwards, if they could be read
 * @param fairness only for the profile that has scalpers
 * @param journey only for the journey profile, in which the other fields count whole journeys as their requests
 */
public record Report(
        Subject subject,
        Summary summary,
        Map<String, Latency> outcomes,
        Map<String, Long> funnel,
        @Nullable JsonNode books,
        @Nullable Fairness fairness,
        @Nullable JourneyReport journey,
        List<SecondStatistics> seconds,
        List<Stock> stock) {

    public record Subject(
            String url,
            String lane,
            String saleId,
            String title,
            String profile,
            int peakRate,
            int buyers,
            int connections,
            String startedAt) {}

    public record Summary(
            double seconds,
            long requests,
            long accepted,
            long unanswered,
            Latency latency,
            boolean generatorWasTheLimit,
            String generator) {
        public static Summary of(Measurements measured) {
            return new Summary(
                    measured.elapsed().toMillis() / 1e3,
                    measured.requests(),
                    measured.count(Outcomes.ACCEPTED),
                    measured.count(Outcomes.UNANSWERED::contains),
                    measured.latency(),
                    measured.generatorWasTheLimit(),
                    measured.generatorVerdict());
        }
    }

    public record Stock(double second, long remaining) {}
}
