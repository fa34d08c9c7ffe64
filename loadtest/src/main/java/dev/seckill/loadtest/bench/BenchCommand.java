package dev.seckill.loadtest.bench;

import dev.seckill.launcher.LauncherException;
import dev.seckill.launcher.cli.ExtraCommand;
import dev.seckill.launcher.cli.StackFolderOption;
import dev.seckill.launcher.files.Folders;
import dev.seckill.launcher.stack.LocalStack;
import dev.seckill.launcher.stack.RedisLayout;
import dev.seckill.launcher.stack.StackOptions;
import dev.seckill.loadtest.bench.figures.Figures;
import dev.seckill.loadtest.bench.figures.Markdown;
import dev.seckill.loadtest.client.CallFailed;
import dev.seckill.loadtest.client.CtrlC;
import dev.seckill.loadtest.load.report.ReportFolder;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletionException;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "bench",
        sortOptions = false,
        description = {
            "Measure Seckill and the baselines in turn, on a new stack, and compare the ratios with their targets.",
            "The results go to a new folder in D/bench."
        })
public final class BenchCommand implements ExtraCommand {
    @Option(
            names = "--only",
            paramLabel = "ROW",
            split = ",",
            description =
                    "Of startup, first-seconds, refusals, orders, baselines, overload, drain, draw, ten-times and export.")
    private List<String> only = new ArrayList<>();

    @Mixin
    private Sizes sizes;

    @Option(names = "--jfr", description = "Take a flight recording of each service during each row's rounds.")
    private boolean jfr;

    @Option(names = "--set", paramLabel = "KEY=VALUE", description = "A setting for every service of the new stack.")
    private Map<String, String> settings = new HashMap<>();

    @Option(
            names = "--reuse",
            description =
                    "Measure the stack in D instead, and leave it running. It keeps the benchmark's sales and orders.")
    private boolean reuse;

    @Mixin
    private StackFolderOption dir;

    @Spec
    private CommandSpec spec;

    @Override
    public Integer call() throws IOException {
        sizes.check();
        Set<Row> rows = rows();
        Optional<LocalStack> reused = reuse ? Optional.of(reusable(rows)) : Optional.empty();
        ReportFolder folder = ReportFolder.newIn(dir.path().resolve("bench"));
        Path stackFolder = folder.path().resolve("stack");
        LocalStack stack = reused.orElseGet(
                () -> LocalStack.create(stackFolder, StackOptions.onFreePorts().withSettings(settings)));
        CtrlC ctrlC = new CtrlC();
        try (ctrlC) {
            try {
                measure(rows, stack, folder);
            } catch (CallFailed | CompletionException e) {
                throw new LauncherException(
                        "%s%nThe logs are in %s."
                                .formatted(
                                        e.getMessage(), stack.logFile("mysql").getParent()),
                        e);
            } finally {
                if (!reuse) {
                    CtrlC.shielded(stack::down);
                    Folders.deleteIfExists(stackFolder.resolve("data"));
                }
            }
        }
        return 0;
    }

    private void measure(Set<Row> rows, LocalStack stack, ReportFolder folder) {
        PrintWriter out = spec.commandLine().getOut();
        Results results = new Results(
                folder,
                "./seckill "
                        + String.join(
                                " ", spec.root().commandLine().getParseResult().originalArgs()));
        Recordings recordings = jfr ? Recordings.into(folder.path()) : Recordings.NONE;
        try (Rig rig = new Rig(stack, sizes, folder.path().resolve("baselines"), recordings, out)) {
            for (Row row : rows) {
                Figures.Result result = row.measure(rig);
                results.add(result);
                out.println("\n" + Markdown.of(result));
            }
        }
        out.println(results.targets());
        out.println("The results are in " + folder.path());
    }

    private Set<Row> rows() {
        Set<Row> rows = EnumSet.noneOf(Row.class);
        only.stream().map(Row::named).forEach(rows::add);
        if (rows.isEmpty()) {
            Stream.of(Row.values())
                    .filter(row -> !(reuse && row.needsItsOwnStack()))
                    .forEach(rows::add);
        }
        return rows;
    }

    private LocalStack reusable(Set<Row> rows) {
        rows.stream().filter(Row::needsItsOwnStack).findFirst().ifPresent(row -> {
            throw new LauncherException("The %s row needs a new stack, so it cannot run with --reuse.".formatted(row));
        });
        if (!settings.isEmpty()) {
            throw new LauncherException("With --reuse, give --set to ./seckill up instead.");
        }
        LocalStack stack = LocalStack.open(dir.path());
        if (stack.options().redis() != RedisLayout.SINGLE || stack.options().mysqlServers() != 1) {
            throw new LauncherException("The benchmark needs a stack with a single Redis and one MySQL server.");
        }
        return stack;
    }
}
