package dev.seckill.loadtest.generator.report;

import dev.seckill.loadtest.generator.engine.Latency;
import java.io.PrintWriter;
import java.util.Optional;

/** The short form of a report, for the terminal. */
public final class ReportText {
    private ReportText() {}

    public static void print(Report report, PrintWriter out) {
        JourneyReport journey = report.journey();
        if (journey != null) {
            printHeading("step", "requests", out);
            journey.steps()
                    .forEach((step, outcomes) ->
                            outcomes.forEach((outcome, latency) -> printRow(step + " " + outcome, latency, out)));
        }
        printHeading("outcome", journey == null ? "requests" : "journeys", out);
        report.outcomes().forEach((outcome, latency) -> printRow(outcome, latency, out));
        printRow("all", report.summary().latency(), out);
        out.println();
        Optional.ofNullable(journey).map(JourneyReport::sentence).ifPresent(out::println);
        out.println("Books: " + (report.books() == null ? "could not be read" : report.books()));
        Optional.ofNullable(report.fairness()).map(Fairness::sentence).ifPresent(out::println);
        out.println(report.summary().generator());
    }

    private static void printHeading(String name, String counted, PrintWriter out) {
        out.printf("%n%-24s %11s %9s %9s %9s%n", name, counted, "p50 ms", "p99 ms", "max ms");
    }

    private static void printRow(String name, Latency latency, PrintWriter out) {
        out.printf(
                "%-24s %,11d %,9.1f %,9.1f %,9.1f%n",
                name, latency.requests(), latency.p50(), latency.p99(), latency.max());
    }
}
