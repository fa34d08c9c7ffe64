package dev.seckill.loadtest.fault;

import static java.util.Objects.requireNonNullElse;

import dev.seckill.launcher.cli.ExtraCommand;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;

@Command(
        name = "chaos",
        description = {
            "Run sales while faults strike, and check every reply against the stores.",
            "It makes its own stacks on free ports, in D/chaos, and keeps only those in which a run failed."
        })
public final class ChaosCommand extends ExtraCommand {

    private static final int ROUNDS_MAX = 100;
    private static final int MINUTES_DEFAULT = 10;
    private static final int MINUTES_MAX = 24 * 60;

    @Option(
            names = "--scenario",
            paramLabel = "NAME",
            split = ",",
            completionCandidates = Names.class,
            description = "Default: all, which are ${COMPLETION-CANDIDATES}.")
    private List<String> names = new ArrayList<>();

    @Option(
            names = "--seed",
            paramLabel = "N",
            description = "Decides the sale, the buyers' plans and when the fault strikes. Default: 1.")
    private int seed = 1;

    @Option(
            names = "--rounds",
            paramLabel = "N",
            description = "Run each scenario on this many seeds, counting up from --seed. Default: 1.")
    private int rounds = 1;

    @Option(
            names = "--random",
            description = "Run overlapping faults on one replicated stack, on seeds that count up from --seed.")
    private boolean random;

    @Option(
            names = "--minutes",
            paramLabel = "N",
            description = "With --random, start no further run after this long. Default: 10.")
    private @Nullable Integer minutes;

    static final class Names implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return Scenario.ALL.stream().map(Scenario::name).iterator();
        }
    }

    @Override
    public Integer call() {
        if (rounds < 1 || rounds > ROUNDS_MAX) {
            throw usageError("--rounds must be from 1 to " + ROUNDS_MAX);
        }
        Duration randomFor = lengthOfRandomMode();
        List<Scenario> scenarios = random ? List.of() : chosenScenarios();
        ResultPrinter printer = new ResultPrinter(out());
        try (ScenarioRunner runner = new ScenarioRunner(dir().resolve("chaos"), printer)) {
            if (random) {
                Instant end = Instant.now().plus(randomFor);
                for (long each = seed; Instant.now().isBefore(end); each++) {
                    runner.run(Scenario.RANDOM, each);
                }
            } else {
                for (Scenario scenario : scenarios) {
                    LongStream.range(seed, (long) seed + rounds).forEach(each -> runner.run(scenario, each));
                }
            }
        }
        return printer.conclude() ? ExitCode.OK : ExitCode.SOFTWARE;
    }

    private Duration lengthOfRandomMode() {
        if (random && (!names.isEmpty() || rounds != 1)) {
            throw usageError("--random takes neither --scenario nor --rounds");
        }
        if (minutes != null && !random) {
            throw usageError("--minutes needs --random");
        }
        int length = requireNonNullElse(minutes, MINUTES_DEFAULT);
        if (length < 1 || length > MINUTES_MAX) {
            throw usageError("--minutes must be from 1 to " + MINUTES_MAX);
        }
        return Duration.ofMinutes(length);
    }

    private List<Scenario> chosenScenarios() {
        for (String name : names) {
            Scenario.named(name)
                    .orElseThrow(() -> usageError("No scenario is named " + name))
                    .unmetNeed()
                    .ifPresent(need -> {
                        throw usageError(name + " needs " + need.description());
                    });
        }
        List<Scenario> chosen = new ArrayList<>();
        for (Scenario scenario : Scenario.ALL) {
            if (names.isEmpty() || names.contains(scenario.name())) {
                scenario.unmetNeed()
                        .ifPresentOrElse(
                                need -> out().println(
                                                scenario.name() + " is left out. It needs " + need.description() + "."),
                                () -> chosen.add(scenario));
            }
        }
        return chosen;
    }
}
