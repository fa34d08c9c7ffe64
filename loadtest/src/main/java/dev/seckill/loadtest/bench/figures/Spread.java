package dev.seckill.loadtest.bench.figures;

import java.util.List;

/** The values of one measure in all rounds, with their median, minimum and maximum. */
public record Spread(double median, double min, double max, List<Double> rounds) {
    static Spread of(List<Double> rounds) {
        List<Double> sorted = rounds.stream().sorted().toList();
        double median = (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2;
        return new Spread(median, sorted.getFirst(), sorted.getLast(), List.copyOf(rounds));
    }

    /** Returns whether each round beat the one before, and the last beat the first by a fifth. */
    boolean keptRising() {
        return rounds.size() > 2 && rounds.equals(rounds.stream().sorted().toList()) && max > 1.2 * min;
    }
}
