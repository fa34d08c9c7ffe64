package dev.seckill.loadtest.generator.engine;

import static java.util.Objects.requireNonNullElse;

import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.HdrHistogram.Histogram;

/** Counts a run's outcomes and latencies, in all and by the second, and watches how the generator itself keeps up. */
final class RunStatistics {
    private static final long SECOND = Duration.ofSeconds(1).toNanos();
    private static final long LATE = GeneratorUtilisation.LATE.toNanos();

    private final Arrivals arrivals;
    private final Consumer<SecondStatistics> listener;
    private final Map<String, Histogram> latencies = new HashMap<>();
    private final List<SecondStatistics> seconds = new ArrayList<>();
    private final Histogram latenciesThisSecond = Latency.newHistogram();
    private final Map<String, Long> countsBeforeThisSecond = new HashMap<>();

    private long secondStart;
    private long cpuAtSecondStart;
    private double busiestShare;
    private long sentLate;
    private long dueWhileAway;

    RunStatistics(Arrivals arrivals, Consumer<SecondStatistics> listener) {
        this.arrivals = arrivals;
        this.listener = listener;
    }

    void begin() {
        cpuAtSecondStart = threadCpuNanos();
    }

    void sent(long delayNanos) {
        if (delayNanos > LATE) {
            sentLate++;
        }
    }

    void record(String outcome, long latencyNanos) {
        long micros = latencyNanos / 1_000;
        Latency.record(latencies, outcome, micros);
        latenciesThisSecond.recordValue(micros);
    }

    void tick(long lastTick, long now) {
        if (now - lastTick > LATE) {
            dueWhileAway += arrivals.dueBy(now - LATE) - arrivals.dueBy(lastTick);
        }
        if (now / SECOND > secondStart / SECOND) {
            endSecond(now);
        }
    }

    Measurements end(long startNanos, long now) {
        // A last fraction of a second would give an erratic rate in the chart. Its replies still count in the totals.
        if (now - secondStart > SECOND / 2) {
            endSecond(now);
        }
        Map<String, Histogram> byOutcome = new TreeMap<>();
        latencies.forEach((outcome, histogram) -> byOutcome.put(outcome, histogram.copy()));
        return new Measurements(
                startNanos,
                Duration.ofNanos(now),
                byOutcome,
                List.copyOf(seconds),
                new GeneratorUtilisation(busiestShare, dueWhileAway, sentLate));
    }

    private void endSecond(long now) {
        double length = (double) (now - secondStart) / SECOND;
        Map<String, Long> rates = new TreeMap<>();
        latencies.forEach((outcome, histogram) -> {
            long before = requireNonNullElse(countsBeforeThisSecond.put(outcome, histogram.getTotalCount()), 0L);
            if (histogram.getTotalCount() > before) {
                rates.put(outcome, Math.round((histogram.getTotalCount() - before) / length));
            }
        });
        long offered = Math.round((arrivals.dueBy(now) - arrivals.dueBy(secondStart)) / length);
        SecondStatistics second =
                new SecondStatistics((double) now / SECOND, offered, rates, Latency.of(latenciesThisSecond));
        long cpu = threadCpuNanos();
        busiestShare = Math.max(busiestShare, (double) (cpu - cpuAtSecondStart) / (now - secondStart));
        cpuAtSecondStart = cpu;
        secondStart = now;
        latenciesThisSecond.reset();
        seconds.add(second);
        listener.accept(second);
    }

    private static long threadCpuNanos() {
        return ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
    }
}
