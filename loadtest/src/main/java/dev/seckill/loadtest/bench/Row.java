package dev.seckill.loadtest.bench;

import dev.seckill.launcher.LauncherException;
import dev.seckill.loadtest.bench.figures.Figures;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The parts of the benchmark, in the order in which they run. The first two need a new stack, and those from
 * {@link #ISOLATION} on leave a lot of data behind or stop the stack.
 */
enum Row {
    STARTUP,
    FIRST_SECONDS,
    REFUSALS,
    CHALLENGE,
    ORDERS,
    READS,
    PAYMENTS,
    PURCHASES,
    EVENTS,
    MANY_SALES,
    BASELINES,
    OVERLOAD,
    DRAIN,
    DRAW,
    ISOLATION,
    TEN_TIMES,
    EXPORT,
    CAMPAIGNS,
    CLOSED_SALES,
    TRACING,
    RETENTION;

    static Row named(String name) {
        return Stream.of(values())
                .filter(row -> row.toString().equals(name))
                .findFirst()
                .orElseThrow(() -> new LauncherException(
                        "No row is named %s. The rows are %s.".formatted(name, List.of(values()))));
    }

    boolean needsItsOwnStack() {
        return this == STARTUP || this == FIRST_SECONDS || compareTo(ISOLATION) >= 0;
    }

    boolean needsTheEvents() {
        return this == PURCHASES || this == EVENTS;
    }

    Figures.Result measure(BenchContext context) {
        Figures figures = new Figures();
        Runnable row = switch (this) {
            case STARTUP -> new StartupRow(context, figures);
            case FIRST_SECONDS -> new FirstSecondsRow(context, figures);
            case REFUSALS -> new RefusalsRow(context, figures);
            case CHALLENGE -> new ChallengeRow(context, figures);
            case ORDERS -> new OrdersRow(context, figures);
            case READS -> new ReadsRow(context, figures);
            case PAYMENTS -> new PaymentsRow(context, figures);
            case PURCHASES -> new PurchasesRow(context, figures);
            case EVENTS -> new EventsRow(context, figures);
            case MANY_SALES -> new ManySalesRow(context, figures);
            case BASELINES -> new BaselinesRow(context, figures);
            case OVERLOAD -> new OverloadRow(context, figures);
            case DRAIN -> new DrainRow(context, figures);
            case DRAW -> new DrawRow(context, figures);
            case ISOLATION -> new IsolationRow(context, figures);
            case TEN_TIMES -> new TenTimesRow(context, figures);
            case CAMPAIGNS -> onEmptyStack(context, Map.of(), own -> new CampaignsRow(own, figures));
            case CLOSED_SALES -> onEmptyStack(context, Map.of(), own -> new ClosedSalesRow(own, figures));
            case TRACING -> new TracingRow(context, figures);
            case RETENTION -> onEmptyStack(context, RetentionRow.SETTINGS, own -> new RetentionRow(own, figures));
            case EXPORT -> new ExportRow(context, figures);
        };
        row.run();
        return figures.result(toString());
    }

    /** The open sales and the small heap that earlier rows leave behind would otherwise be measured too. */
    private Runnable onEmptyStack(
            BenchContext context, Map<String, String> settings, Function<BenchContext, Runnable> row) {
        return () -> {
            try (SeparateStack stack = SeparateStack.start(context, toString(), settings)) {
                row.apply(stack.context()).run();
            }
        };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
