package dev.seckill.loadtest.bench;

import static java.util.stream.Collectors.joining;

import dev.seckill.loadtest.bench.figures.Figures;
import dev.seckill.loadtest.bench.figures.Markdown;
import dev.seckill.loadtest.generator.report.ReportFolder;
import java.util.ArrayList;
import java.util.List;

/** The benchmark's files, written again after each row so that a run that stops early keeps what it has. */
final class Results {
    private final List<Figures.Result> rows = new ArrayList<>();
    private final ReportFolder folder;
    private final String command;
    private final String machine = "%d cores, %s %s, Java %s"
            .formatted(
                    Runtime.getRuntime().availableProcessors(),
                    System.getProperty("os.name"),
                    System.getProperty("os.arch"),
                    Runtime.version());

    private record File(String command, String machine, List<Figures.Result> rows) {}

    Results(ReportFolder folder, String command) {
        this.folder = folder;
        this.command = command;
    }

    void add(Figures.Result row) {
        rows.add(row);
        folder.writeJson("results.json", new File(command, machine, rows));
        String heading = "`%s` on %s. Each figure is the median of the rounds, with the lowest and highest.\n\n"
                .formatted(command, machine);
        folder.write(
                "results.md",
                heading
                        + targets()
                        + rows.stream().map(each -> "\n" + Markdown.of(each)).collect(joining()));
    }

    String targets() {
        return Markdown.of(rows.stream().flatMap(row -> row.targets().stream()).toList());
    }
}
