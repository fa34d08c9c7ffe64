package dev.seckill.loadtest.fault;

import static dev.seckill.loadtest.audit.Finding.Kind.LOST_CLAIM;
import static dev.seckill.loadtest.audit.Finding.Kind.OVERSOLD;
import static dev.seckill.loadtest.audit.Finding.Kind.STRANDED;

import dev.seckill.launcher.LauncherException;
import dev.seckill.loadtest.audit.Finding;
import dev.seckill.loadtest.audit.FindingsPrinter;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;

/** Prints the result of each run as it ends, and finally a summary line for each scenario. */
final class ResultPrinter {

    private final PrintWriter out;
    private final Map<String, List<ScenarioResult>> byScenario = new LinkedHashMap<>();
    private final List<String> failed = new ArrayList<>();
    private int runs;

    ResultPrinter(PrintWriter out) {
        this.out = out;
    }

    void announce(Topology topology) {
        out.println();
        out.println("Starting a stack with " + topology.description() + ".");
        printTitles("Seed");
    }

    void add(long seed, ScenarioResult result) {
        runs++;
        byScenario
                .computeIfAbsent(result.scenario().name(), name -> new ArrayList<>())
                .add(result);
        printRow(seed, List.of(result));
        note(result.proof());
        if (!result.failures().isEmpty()) {
            FindingsPrinter.print(result.failures(), out);
            markFailed(seed, result.scenario());
        }
    }

    void addUnfinished(long seed, Scenario scenario, RuntimeException cause) {
        runs++;
        print(scenario.name(), seed, "", "", "", "", "", "", "FAILED");
        if (cause instanceof LauncherException) {
            note(String.valueOf(cause.getMessage()));
        } else {
            cause.printStackTrace(out);
        }
        markFailed(seed, scenario);
    }

    void note(String text) {
        out.println("  " + text);
    }

    /** Prints the summary, and returns whether every run passed. */
    boolean conclude() {
        if (byScenario.values().stream().anyMatch(results -> results.size() > 1)) {
            out.println();
            out.println("Over all seeds: the counts are sums, and the times are the longest.");
            printTitles("Runs");
            byScenario.values().forEach(results -> printRow(results.size(), results));
        }
        out.println();
        out.printf(Locale.ROOT, "%d of %d runs passed.%n", runs - failed.size(), runs);
        failed.forEach(command -> note("To repeat a failed one: " + command));
        return failed.isEmpty();
    }

    private void markFailed(long seed, Scenario scenario) {
        failed.add("./seckill chaos --scenario " + scenario.name() + " --seed " + seed);
    }

    private void printTitles(String second) {
        print("Scenario", second, "Accepted", "Lost", "Oversold", "Stranded", "Selling again", "Longest queue", "");
    }

    private void printRow(long second, List<ScenarioResult> results) {
        int lost = sum(results, LOST_CLAIM);
        boolean passed = results.stream().allMatch(result -> result.failures().isEmpty());
        print(
                results.getFirst().scenario().name(),
                second,
                results.stream().mapToLong(ScenarioResult::accepted).sum(),
                lost,
                sum(results, OVERSOLD),
                sum(results, STRANDED),
                longest(results, ScenarioResult::selling),
                longest(results, ScenarioResult::orders),
                !passed ? "FAILED" : lost > 0 ? "passed; the fault destroys writes" : "passed");
    }

    private void print(Object... cells) {
        out.println(String.format(Locale.ROOT, "%-24s %5s %9s %5s %9s %9s %14s %14s  %s", cells)
                .stripTrailing());
    }

    private static int sum(List<ScenarioResult> results, Finding.Kind kind) {
        return results.stream().mapToInt(result -> result.count(kind)).sum();
    }

    private static String longest(List<ScenarioResult> results, Function<ScenarioResult, Duration> time) {
        return String.format(
                Locale.ROOT,
                "%.1f s",
                results.stream().map(time).mapToLong(Duration::toMillis).max().orElseThrow() / 1000.0);
    }
}
