package dev.seckill.loadtest.bench.figures;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** What one row of the benchmark has measured, by subject. */
public final class Figures {
    private final Map<String, Map<Measure, List<Double>>> samples = new LinkedHashMap<>();
    private final List<Target> targets = new ArrayList<>();
    private final Set<String> notes = new LinkedHashSet<>();

    public record Result(
            String row, Map<String, Map<Measure, Spread>> figures, List<Target> targets, List<String> notes) {}

    public void add(String subject, Measure measure, double value) {
        samples.computeIfAbsent(subject, first -> new EnumMap<>(Measure.class))
                .computeIfAbsent(measure, first -> new ArrayList<>())
                .add(value);
    }

    public void expectAtLeast(double bound, String name, double measured) {
        targets.add(Target.atLeast(bound, name, measured));
    }

    public void expectAtMost(double bound, String name, double measured) {
        targets.add(Target.atMost(bound, name, measured));
    }

    public void note(String sentence) {
        notes.add(sentence);
    }

    public double median(String subject, Measure measure) {
        return spread(subject, measure).median();
    }

    public double max(String subject, Measure measure) {
        return spread(subject, measure).max();
    }

    private Spread spread(String subject, Measure measure) {
        return Spread.of(
                requireNonNull(samples.getOrDefault(subject, Map.of()).get(measure), subject + " has no " + measure));
    }

    /** Returns the subject's median divided by the other's. */
    public double ratio(Measure measure, String subject, String other) {
        return median(subject, measure) / median(other, measure);
    }

    public Result result(String row) {
        Map<String, Map<Measure, Spread>> figures = new LinkedHashMap<>();
        List<String> remarks = new ArrayList<>(notes);
        samples.forEach((subject, measures) -> {
            Map<Measure, Spread> spreads = new EnumMap<>(Measure.class);
            measures.forEach((measure, rounds) -> spreads.put(measure, Spread.of(rounds)));
            figures.put(subject, spreads);
            if (Stream.of(Measure.STORED, Measure.REFUSALS, Measure.READS, Measure.PAYMENTS, Measure.PURCHASES)
                    .map(spreads::get)
                    .anyMatch(rate -> rate != null && rate.keptRising())) {
                remarks.add(subject
                        + ": the rate rose in every round, so it may not have been warm. Raise --warm-seconds.");
            }
        });
        return new Result(row, figures, List.copyOf(targets), remarks);
    }
}
