package dev.seckill.loadtest.generator.engine;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.HdrHistogram.Histogram;

/**
 * The results of one run of the generator. Every session that came due has exactly one outcome.
 *
 * @param startNanos the {@link System#nanoTime} at which the run began
 */
public record Measurements(
        long startNanos,
        Duration elapsed,
        Map<String, Histogram> microsByOutcome,
        List<SecondStatistics> seconds,
        GeneratorUtilisation utilisation) {
    public long requests() {
        return count(outcome -> true);
    }

    public long count(String outcome) {
        return count(outcome::equals);
    }

    public long count(Predicate<String> outcomes) {
        return latency(outcomes).requests();
    }

    public double perSecond(long count) {
        return count * 1e9 / elapsed.toNanos();
    }

    public double perSecond(String outcome) {
        return perSecond(count(outcome));
    }

    public Latency latency() {
        return latency(outcome -> true);
    }

    public Latency latency(Predicate<String> outcomes) {
        Histogram together = Latency.newHistogram();
        microsByOutcome.forEach((outcome, micros) -> {
            if (outcomes.test(outcome)) {
                together.add(micros);
            }
        });
        return Latency.of(together);
    }

    public Map<String, Latency> byOutcome() {
        return Latency.ofEach(microsByOutcome);
    }

    public Map<String, Long> counts() {
        Map<String, Long> counts = new TreeMap<>();
        microsByOutcome.forEach((outcome, micros) -> counts.put(outcome, micros.getTotalCount()));
        return counts;
    }

    public boolean generatorWasTheLimit() {
        return utilisation.wasTheLimit(requests(), count(Outcomes.NOT_SENT));
    }

    /** Returns a sentence that says whether the generator, and not the server, limited the figures. */
    public String generatorVerdict() {
        return utilisation.describe(requests(), count(Outcomes.NOT_SENT));
    }
}
