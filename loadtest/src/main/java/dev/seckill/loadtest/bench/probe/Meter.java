package dev.seckill.loadtest.bench.probe;

import dev.seckill.loadtest.bench.figures.Figures;
import dev.seckill.loadtest.bench.figures.Measure;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/** Charges some processes' CPU time, from now until it is read, to the requests that they served. */
public final class Meter {
    private final Processes processes;
    private final Map<String, Duration> cpuAtStart = new HashMap<>();

    public Meter(Processes processes) {
        this.processes = processes;
        processes.pids().forEach((name, pid) -> cpuAtStart.put(name, Processes.cpu(name, pid)));
    }

    public record Cost(double cpuMicros, double residentMib) {}

    public record Bill(Map<String, Cost> byProcess) {
        public void addTo(Figures figures, String subject) {
            figures.add(
                    subject,
                    Measure.CPU,
                    byProcess.values().stream().mapToDouble(Cost::cpuMicros).sum());
            figures.add(
                    subject,
                    Measure.RESIDENT,
                    byProcess.values().stream().mapToDouble(Cost::residentMib).sum());
        }

        public void itemiseIn(Figures figures, String subject) {
            byProcess.forEach((name, cost) -> new Bill(Map.of(name, cost)).addTo(figures, subject + ": " + name));
        }
    }

    public Bill read(long requests) {
        Map<String, Cost> costs = new LinkedHashMap<>();
        processes.pids().forEach((name, pid) -> {
            Duration used = Processes.cpu(name, pid).minus(cpuAtStart.getOrDefault(name, Duration.ZERO));
            costs.put(name, new Cost(used.toNanos() / 1e3 / requests, Processes.residentMib(pid)));
        });
        return new Bill(costs);
    }
}
