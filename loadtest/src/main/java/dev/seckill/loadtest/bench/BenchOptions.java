package dev.seckill.loadtest.bench;

import static java.util.Objects.requireNonNullElse;

import dev.seckill.launcher.Bounds;
import dev.seckill.loadtest.bench.figures.Figures;
import dev.seckill.loadtest.bench.figures.Measure;
import dev.seckill.loadtest.generator.engine.BuyerPool;
import java.time.Duration;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that set the duration and size of each row. */
final class BenchOptions {
    private static final int CLAIMS_MAX = 1_000_000;

    @Option(names = "--rounds", paramLabel = "N", description = "Of each measurement. Default: 3.")
    int rounds = 3;

    @Option(
            names = "--seconds",
            paramLabel = "N",
            description =
                    "Of a round. The orders, purchases and overload rows take twice this, and baselines half. Default: 4.")
    int seconds = 4;

    @Option(
            names = "--warm-seconds",
            paramLabel = "N",
            description = "Of selling before a server counts as warm. Refusing gets half. Default: 30.")
    int warmSeconds = 30;

    @Option(
            names = "--connections",
            paramLabel = "N",
            description =
                    "Of every flood. The orders, reads and payments rows also try four times as many, and purchases takes eight times. Default: 64.")
    int connections = 64;

    @Option(
            names = "--starts",
            paramLabel = "N",
            description = "Rounds of the startup and first-seconds rows, which each start the stack. Default: 1.")
    int starts = 1;

    @Option(
            names = "--lead-seconds",
            paramLabel = "N",
            description = "How far ahead the first-seconds row schedules its sale. Default: 60.")
    int leadSeconds = 60;

    @Option(names = "--backlog", paramLabel = "N", description = "Claims for the drain row. Default: 200000.")
    int backlog = 200_000;

    @Option(
            names = "--rate-limit",
            paramLabel = "N",
            description = "The sale's maxClaimsPerSecond in the overload row. Default: too high to matter.")
    @Nullable
    Integer rateLimit;

    @Option(
            names = "--large",
            paramLabel = "N",
            description =
                    "Entries of the draw, rows of the export, and units, bans and addresses of ten-times. Default: 1000000.")
    int large = 1_000_000;

    void check() {
        Bounds.require("--rounds", rounds, 1, 20);
        Bounds.require("--seconds", seconds, 1, 60);
        Bounds.require("--warm-seconds", warmSeconds, 0, 300);
        Bounds.require("--connections", connections, 1, 4_096);
        Bounds.require("--starts", starts, 1, 20);
        Bounds.require("--lead-seconds", leadSeconds, 5, 600);
        Bounds.require("--backlog", backlog, 5_000, CLAIMS_MAX);
        Bounds.require("--rate-limit", requireNonNullElse(rateLimit, 1), 1, CLAIMS_MAX);
        Bounds.require("--large", large, 10_000, BuyerPool.BUYERS_MAX);
    }

    IntStream connectionCounts() {
        return IntStream.of(connections, 4 * connections);
    }

    /** Names the figures that were measured with that many connections. */
    static String subject(String name, int connections) {
        return name + ", " + connections + " connections";
    }

    /** Returns the higher of the medians that were measured with each of the {@link #connectionCounts}. */
    double highestMedian(Figures figures, String name, Measure measure) {
        return connectionCounts()
                .mapToDouble(connections -> figures.median(subject(name, connections), measure))
                .max()
                .orElseThrow();
    }

    Duration round() {
        return Duration.ofSeconds(seconds);
    }

    /** Returns a fraction of the warm-up time in whole seconds, as wrk requires. */
    int warmSecondsOver(int parts) {
        return Math.max(1, warmSeconds / parts);
    }

    Duration warmUp() {
        return Duration.ofSeconds(warmSeconds);
    }
}
