package dev.seckill.loadtest.generator.engine;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.Map;

/**
 * One second of a run.
 *
 * @param endedAt seconds into the run
 * @param offered requests a second that came due
 * @param outcomes requests a second that ended in each way
 */
public record SecondStatistics(double endedAt, long offered, Map<String, Long> outcomes, Latency latency) {
    @JsonProperty
    public long answered() {
        return outcomes.entrySet().stream()
                .filter(outcome -> !Outcomes.UNANSWERED.contains(outcome.getKey()))
                .mapToLong(Map.Entry::getValue)
                .sum();
    }

    public long accepted() {
        return outcomes.getOrDefault(Outcomes.ACCEPTED, 0L);
    }
}
