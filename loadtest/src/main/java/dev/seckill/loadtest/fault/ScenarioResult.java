package dev.seckill.loadtest.fault;

import dev.seckill.loadtest.audit.Finding;
import java.time.Duration;
import java.util.List;

/**
 * The result of one scenario on one seed.
 *
 * @param selling how long after the fault was over claims were granted again
 * @param orders the longest wait of an accepted claim for its order
 */
record ScenarioResult(
        Scenario scenario, long accepted, Duration selling, Duration orders, String proof, List<Finding> findings) {

    int count(Finding.Kind kind) {
        return kind.countIn(findings);
    }

    List<Finding> failures() {
        return findings.stream().filter(finding -> !scenario.excuses(finding)).toList();
    }
}
