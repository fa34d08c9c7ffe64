package dev.seckill.loadtest.load.generator;

import java.util.concurrent.TimeUnit;
import org.HdrHistogram.Histogram;

/** How long some requests took, in milliseconds. */
public record Latency(long requests, double p50, double p90, double p99, double p999, double max) {
    /** For microseconds, to three digits. */
    static Histogram newHistogram() {
        Histogram histogram = new Histogram(TimeUnit.MINUTES.toMicros(1), 3);
        histogram.setAutoResize(true);
        return histogram;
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
