package dev.seckill.loadtest.bench;

import dev.seckill.loadtest.bench.figures.Figures;
import dev.seckill.loadtest.bench.figures.Measure;
import dev.seckill.loadtest.client.Await;
import dev.seckill.loadtest.receiver.SpanReceiver;
import java.time.Duration;
import java.util.Map;

/** Compares whole purchases on two new stacks, of which one traces 1% of them. They take turns, and the other is idle meanwhile. */
record TracingRow(BenchContext context, Figures figures) implements Runnable {

    private static final String OFF = "With tracing off";
    private static final String ON = "Tracing 1%";

    @Override
    public void run() {
        try (SpanReceiver collector = new SpanReceiver();
                SeparateStack plain = SeparateStack.start(context, "untraced", Map.of());
                SeparateStack traced = SeparateStack.start(
                        context,
                        "traced",
                        Map.of(
                                "management.opentelemetry.tracing.export.otlp.endpoint",
                                collector.url(),
                                "management.tracing.sampling.probability",
                                "0.01"))) {
            Purchases off = new Purchases(plain.context());
            Purchases on = new Purchases(traced.context());
            off.warm(context.options.warmUp().multipliedBy(2));
            on.warm(context.options.warmUp().multipliedBy(2));
            // In this order, a machine that is slowly getting faster or slower favours neither.
            traced.context().inRounds("tracing", () -> {
                off.measure(figures, OFF);
                on.measure(figures, ON);
                on.measure(figures, ON);
                off.measure(figures, OFF);
            });
            Await.require(Duration.ofMinutes(1), "the stack had exported spans", () -> collector.bytes() > 0);
        }
        figures.expectAtLeast(0.95, "Whole purchases/s, tracing 1% ÷ off", figures.ratio(Measure.PURCHASES, ON, OFF));
    }
}
