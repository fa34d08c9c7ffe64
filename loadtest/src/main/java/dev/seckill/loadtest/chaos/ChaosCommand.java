package dev.seckill.loadtest.chaos;

import dev.seckill.launcher.cli.ExtraCommand;
import dev.seckill.launcher.cli.StackFolderOption;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.LongStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(
        name = "chaos",
        description = {
            "Run sales while faults strike, and check every reply against the stores.",
            "It makes its own stacks on free ports, in D/chaos, and keeps only those in which a run failed."
        })
public final class ChaosCommand implements ExtraCommand {

    private static final int ROUNDS_MAX = 100;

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

    @Mixin
    private StackFolderOption folder;

    @Spec
    private CommandSpec spec;

    static final class Names implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return Scenario.ALL.stream().map(Scenario::name).iterator();
        }
    }

    @Override
    public Integer call() {
        List<Scenario> scenarios = chosenScenarios();
        if (rounds < 1 || rounds > ROUNDS_MAX) {
            throw new ParameterException(spec.commandLine(), "--rounds must be from 1 to " + ROUNDS_MAX);
        }
        Scoreboard scoreboard = new Scoreboard(spec.commandLine().getOut());
        try (Matrix matrix = new Matrix(folder.path().resolve("chaos"), scoreboard)) {
            for (Scenario scenario : scenarios) {
                LongStream.range(seed, (long) seed + rounds).forEach(each -> matrix.run(scenario, each));
            }
        }
        return scoreboard.conclude() ? ExitCode.OK : ExitCode.SOFTWARE;
    }

    private List<Scenario> chosenScenarios() {
        for (String name : names) {
            if (Scenario.named(name).isEmpty()) {
                throw new ParameterException(spec.commandLine(), "No scenario is named " + name);
            }
        }
        return Scenario.ALL.stream()
                .filter(scenario -> names.isEmpty() || names.contains(scenario.name()))
                .toList();
    }
}
