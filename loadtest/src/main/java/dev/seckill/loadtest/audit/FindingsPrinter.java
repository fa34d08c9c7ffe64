package dev.seckill.loadtest.audit;

import static java.util.stream.Collectors.groupingBy;

import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Prints the first few findings of each kind, because a broken sale may have thousands. */
public final class FindingsPrinter {

    private static final int SHOWN_OF_A_KIND = 5;

    private FindingsPrinter() {}

    public static void print(List<Finding> findings, PrintWriter out) {
        findings.stream()
                .collect(groupingBy(Finding::kind, TreeMap::new, Collectors.toList()))
                .forEach((kind, all) -> {
                    all.stream().limit(SHOWN_OF_A_KIND).forEach(finding -> out.println("  " + finding));
                    if (all.size() > SHOWN_OF_A_KIND) {
                        out.printf(Locale.ROOT, "  %s: and %,d more.%n", kind, all.size() - SHOWN_OF_A_KIND);
                    }
                });
    }
}
