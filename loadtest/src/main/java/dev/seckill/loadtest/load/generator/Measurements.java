package dev.seckill.loadtest.load.generator;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.HdrHistogram.Histogram;

/** What one run of the generator saw. Every request that came due has exactly one outcome. */
public record Measurements(
        Duration elapsed, Map<String, Histogram> microsByOutcome, List<Second> seconds, Strain strain) {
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
        Map<String, Latency> latencies = new TreeMap<>();
        microsByOutcome.forEach((outcome, micros) -> latencies.put(outcome, Latency.of(micros)));
        return latencies;
    }

    public Map<String, Long> counts() {
        Map<String, Long> counts = new TreeMap<>();
        microsByOutcome.forEach((outcome, micros) -> counts.put(outcome, micros.getTotalCount()));
        return counts;
    }

    public boolean generatorWasTheLimit() {
        return strain.wasTheLimit(requests(), count(Outcomes.NOT_SENT));
    }

    /** A sentence on whether the figures can be laid at the server's door. */
    public String generatorVerdict() {
        return strain.describe(requests(), count(Outcomes.NOT_SENT));
    }
}
