package dev.seckill.loadtest.bench;

import dev.seckill.launcher.LauncherException;
import dev.seckill.launcher.cli.ExtraCommand;
import dev.seckill.launcher.process.CtrlCHandler;
import dev.seckill.launcher.stack.LocalStack;
import dev.seckill.launcher.stack.RedisLayout;
import dev.seckill.launcher.stack.StackOptions;
import dev.seckill.loadtest.bench.figures.Figures;
import dev.seckill.loadtest.bench.figures.Markdown;
import dev.seckill.loadtest.client.CallFailedException;
import dev.seckill.loadtest.generator.report.ReportFolder;
import dev.seckill.loadtest.receiver.EventReceiver;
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
import org.springframework.dao.DataAccessException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "bench",
        sortOptions = false,
        description = {
            "Measure Seckill and the baselines in turn, on a new stack, and compare the ratios with their targets.",
            "The results go to a new folder in D/bench."
        })
public final class BenchCommand extends ExtraCommand {
    @Option(
            names = "--only",
            paramLabel = "ROW",
            split = ",",
            description =
                    "Of startup, first-seconds, refusals, challenge, orders, reads, payments, purchases, events, many-sales,"
                            + " baselines, overload, drain, draw, isolation, ten-times, export, campaigns, closed-sales, tracing and retention.")
    private List<String> only = new ArrayList<>();

    @Mixin
    private BenchOptions options;

    @Option(names = "--jfr", description = "Take a flight recording of each service during each row's rounds.")
    private boolean jfr;

    @Option(names = "--set", paramLabel = "KEY=VALUE", description = "A setting for every service of the new stack.")
    private Map<String, String> settings = new HashMap<>();

    @Option(
            names = "--reuse",
            description =
                    "Measure the stack in D instead, and leave it running. It keeps the benchmark's sales and orders.")
    private boolean reuse;

    @Override
    public Integer call() {
        options.check();
        Set<Row> rows = rows();
        Optional<LocalStack> reused = reuse ? Optional.of(reusable(rows)) : Optional.empty();
        StackOptions options = reused.map(LocalStack::options).orElseGet(this::newOptions);
        leaveOutRowsWithNoEvents(rows, options);
        ReportFolder folder = ReportFolder.newIn(dir().resolve("bench"));
        Path stackFolder = folder.path().resolve("stack");
        LocalStack stack = reused.orElseGet(() -> LocalStack.create(stackFolder, options));
        CtrlCHandler ctrlC = new CtrlCHandler();
        try (ctrlC) {
            try {
                measure(rows, stack, folder);
            } catch (CallFailedException | CompletionException | DataAccessException e) {
                throw new LauncherException(
                        "%s%nThe logs are in %s."
                                .formatted(
                                        e.getMessage(), stack.logFile("mysql").getParent()),
                        e);
            } finally {
                if (!reuse) {
                    SeparateStack.discard(stack, stackFolder);
                }
            }
        }
        return 0;
    }

    private void measure(Set<Row> rows, LocalStack stack, ReportFolder folder) {
        PrintWriter out = out();
        Results results = new Results(
                folder,
                "./seckill "
                        + String.join(
                                " ", spec.root().commandLine().getParseResult().originalArgs()));
        FlightRecordings recordings = jfr ? FlightRecordings.into(folder.path()) : FlightRecordings.NONE;
        try (BenchContext context =
                new BenchContext(stack, options, folder.path().resolve("baselines"), recordings, out)) {
            for (Row row : rows) {
                Figures.Result result = row.measure(context);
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

    private StackOptions newOptions() {
        StackOptions options = StackOptions.onFreePorts().withSettings(settings);
        return settings.containsKey(EventReceiver.SETTING)
                ? options
                : options.withSetting(EventReceiver.SETTING, EventReceiver.urlFor(options));
    }

    /** Skips the rows that need events if the stack sends them elsewhere. It fails if --only named such a row. */
    private void leaveOutRowsWithNoEvents(Set<Row> rows, StackOptions options) {
        if (EventReceiver.isNamedIn(options) || rows.stream().noneMatch(Row::needsTheEvents)) {
            return;
        }
        String remedy = reuse
                ? "Run ./seckill down, and then ./seckill up --set %s=%s"
                        .formatted(EventReceiver.SETTING, EventReceiver.urlFor(options))
                : "Leave out --set " + EventReceiver.SETTING;
        String need = "The purchases and events rows need the stack's events sent to the benchmark";
        if (!only.isEmpty()) {
            throw new LauncherException(need + ". " + remedy);
        }
        out().println(need + ", so they are left out. " + remedy);
        rows.removeIf(Row::needsTheEvents);
    }

    private LocalStack reusable(Set<Row> rows) {
        rows.stream().filter(Row::needsItsOwnStack).findFirst().ifPresent(row -> {
            throw new LauncherException("The %s row needs a new stack, so it cannot run with --reuse.".formatted(row));
        });
        if (!settings.isEmpty()) {
            throw new LauncherException("With --reuse, give --set to ./seckill up instead.");
        }
        LocalStack stack = stack();
        if (stack.options().redis() != RedisLayout.SINGLE || stack.options().mysqlServers() != 1) {
            throw new LauncherException("The benchmark needs a stack with a single Redis and one MySQL server.");
        }
        return stack;
    }
}
