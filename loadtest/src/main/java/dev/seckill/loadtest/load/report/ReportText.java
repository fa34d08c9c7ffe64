package dev.seckill.loadtest.load.report;

import dev.seckill.loadtest.load.generator.Latency;
import java.io.PrintWriter;
import java.util.Optional;

/** The short form of a report, for the terminal. */
public final class ReportText {
    private ReportText() {}

    public static void print(Report report, PrintWriter out) {
        out.printf("%n%-20s %11s %9s %9s %9s%n", "outcome", "requests", "p50 ms", "p99 ms", "max ms");
        report.outcomes().forEach((outcome, latency) -> printRow(outcome, latency, out));
        printRow("all", report.summary().latency(), out);
        out.println();
        out.println("Books: " + (report.books() == null ? "could not be read" : report.books()));
        Optional.ofNullable(report.fairness()).map(Fairness::sentence).ifPresent(out::println);
        out.println(report.summary().generator());
    }

    private static void printRow(String name, Latency latency, PrintWriter out) {
        out.printf(
                "%-20s %,11d %,9.1f %,9.1f %,9.1f%n",
                name, latency.requests(), latency.p50(), latency.p99(), latency.max());
    }
}
