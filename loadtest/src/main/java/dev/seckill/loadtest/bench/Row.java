package dev.seckill.loadtest.bench;

import dev.seckill.launcher.LauncherException;
import dev.seckill.loadtest.bench.figures.Figures;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The parts of the benchmark, in the order they run: the first two need a new stack, and the last two leave a big one. */
enum Row {
    STARTUP,
    FIRST_SECONDS,
    REFUSALS,
    ORDERS,
    BASELINES,
    OVERLOAD,
    DRAIN,
    DRAW,
    TEN_TIMES,
    EXPORT;

    static Row named(String name) {
        return Stream.of(values())
                .filter(row -> row.toString().equals(name))
                .findFirst()
                .orElseThrow(() -> new LauncherException(
                        "No row is named %s. The rows are %s.".formatted(name, List.of(values()))));
    }

    boolean needsItsOwnStack() {
        return this == STARTUP || this == FIRST_SECONDS || this == TEN_TIMES || this == EXPORT;
    }

    Figures.Result measure(Rig rig) {
        Figures figures = new Figures();
        Runnable row = switch (this) {
            case STARTUP -> new StartupRow(rig, figures);
            case FIRST_SECONDS -> new FirstSecondsRow(rig, figures);
            case REFUSALS -> new RefusalsRow(rig, figures);
            case ORDERS -> new OrdersRow(rig, figures);
            case BASELINES -> new BaselinesRow(rig, figures);
            case OVERLOAD -> new OverloadRow(rig, figures);
            case DRAIN -> new DrainRow(rig, figures);
            case DRAW -> new DrawRow(rig, figures);
            case TEN_TIMES -> new TenTimesRow(rig, figures);
            case EXPORT -> new ExportRow(rig, figures);
        };
        row.run();
        return figures.result(toString());
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
