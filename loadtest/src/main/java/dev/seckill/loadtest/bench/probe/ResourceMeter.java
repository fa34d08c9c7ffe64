package dev.seckill.loadtest.bench.probe;

import dev.seckill.loadtest.bench.figures.Figures;
import dev.seckill.loadtest.bench.figures.Measure;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/** Measures the CPU time that some processes use from now on, per request served, and their resident memory. */
public final class ResourceMeter {
    private final Processes processes;
    private final Map<String, Duration> cpuAtStart = new HashMap<>();

    public ResourceMeter(Processes processes) {
        this.processes = processes;
        processes.pids().forEach((name, pid) -> cpuAtStart.put(name, Processes.cpu(name, pid)));
    }

    public record Cost(double cpuMicros, double residentMib) {}

    public record Usage(Map<String, Cost> byProcess) {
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

        /** Adds both the total and the figures of each process. */
        public void addInFull(Figures figures, String subject) {
            addTo(figures, subject);
            itemiseIn(figures, subject);
        }

        public void itemiseIn(Figures figures, String subject) {
            byProcess.forEach((name, cost) -> new Usage(Map.of(name, cost)).addTo(figures, subject + ": " + name));
        }
    }

    public Usage read(long requests) {
        Map<String, Cost> costs = new LinkedHashMap<>();
        processes.pids().forEach((name, pid) -> {
            Duration used = Processes.cpu(name, pid).minus(cpuAtStart.getOrDefault(name, Duration.ZERO));
            costs.put(name, new Cost(used.toNanos() / 1e3 / requests, Processes.residentMib(pid)));
        });
        return new Usage(costs);
    }
}
