package dev.seckill.loadtest.generator.engine;

import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import org.HdrHistogram.Histogram;

/** The latency percentiles of some requests, in milliseconds. */
public record Latency(long requests, double p50, double p90, double p99, double p999, double max) {
    private static final int OUTCOMES_MAX = 100;

    /** Creates a histogram of microseconds with three significant digits. */
    static Histogram newHistogram() {
        Histogram histogram = new Histogram(TimeUnit.MINUTES.toMicros(1), 3);
        histogram.setAutoResize(true);
        return histogram;
    }

    static void record(Map<String, Histogram> byOutcome, String outcome, long micros) {
        // The number of outcomes is capped, because the server chooses the codes and each needs its own histogram.
        String name = byOutcome.size() < OUTCOMES_MAX || byOutcome.containsKey(outcome) ? outcome : "OTHER";
        byOutcome.computeIfAbsent(name, first -> newHistogram()).recordValue(micros);
    }

    static Map<String, Latency> ofEach(Map<String, Histogram> byOutcome) {
        Map<String, Latency> latencies = new TreeMap<>();
        byOutcome.forEach((outcome, micros) -> latencies.put(outcome, of(micros)));
        return latencies;
    }

    static Latency of(Histogram micros) {
        return new Latency(
                micros.getTotalCount(),
                at(micros, 50),
                at(micros, 90),
                at(micros, 99),
                at(micros, 99.9),
                at(micros, 100));
    }

    private static double at(Histogram micros, double percentile) {
        return micros.getValueAtPercentile(percentile) / 1e3;
    }
}
