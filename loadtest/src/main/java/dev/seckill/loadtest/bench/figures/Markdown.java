package dev.seckill.loadtest.bench.figures;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Results as tables that read well both in a terminal and in the docs. */
public final class Markdown {
    private static final MathContext THREE_DIGITS = new MathContext(3);

    private Markdown() {}

    public static String of(Figures.Result result) {
        Set<Measure> columns = EnumSet.noneOf(Measure.class);
        result.figures().values().forEach(measures -> columns.addAll(measures.keySet()));
        List<List<String>> lines = new ArrayList<>();
        lines.add(line(result.row(), columns.stream().map(column -> column.heading)));
        result.figures()
                .forEach((subject, measures) ->
                        lines.add(line(subject, columns.stream().map(column -> cell(measures.get(column))))));
        return table(lines)
                + result.notes().stream().map(note -> "\n" + note + "\n").collect(joining());
    }

    public static String of(List<Target> targets) {
        List<List<String>> lines = new ArrayList<>();
        lines.add(List.of("Measure", "Measured", "Target", "Verdict"));
        for (Target target : targets) {
            String bound = (target.higherIsBetter() ? "at least " : "at most ") + number(target.bound());
            lines.add(List.of(target.name(), number(target.measured()), bound, target.met() ? "met" : "MISSED"));
        }
        return table(lines);
    }

    private static List<String> line(String first, Stream<String> rest) {
        return Stream.concat(Stream.of(first), rest).toList();
    }

    private static String cell(@Nullable Spread spread) {
        if (spread == null) {
            return "";
        }
        String min = number(spread.min());
        String max = number(spread.max());
        return min.equals(max) ? min : "%s (%s to %s)".formatted(number(spread.median()), min, max);
    }

    private static String number(double value) {
        if (!Double.isFinite(value)) {
            return "none";
        }
        return Math.abs(value) >= 100
                ? String.format(Locale.ROOT, "%,.0f", value)
                : BigDecimal.valueOf(value)
                        .round(THREE_DIGITS)
                        .stripTrailingZeros()
                        .toPlainString();
    }

    private static String table(List<List<String>> lines) {
        int[] widths = new int[lines.getFirst().size()];
        lines.forEach(line -> Arrays.setAll(
                widths, column -> Math.max(widths[column], line.get(column).length())));
        List<List<String>> ruled = new ArrayList<>(lines);
        ruled.add(1, Arrays.stream(widths).mapToObj("-"::repeat).toList());
        return ruled.stream()
                .map(line -> IntStream.range(0, widths.length)
                        .mapToObj(column -> line.get(column)
                                + " ".repeat(widths[column] - line.get(column).length()))
                        .collect(joining(" | ", "| ", " |\n")))
                .collect(joining());
    }
}
