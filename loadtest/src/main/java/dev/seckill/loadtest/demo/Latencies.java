package dev.seckill.loadtest.demo;

import dev.seckill.loadtest.client.Call;
import dev.seckill.loadtest.client.Call.Action;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.HdrHistogram.Histogram;

/** Rates and waits as the clients saw them. */
record Latencies(List<Call> calls) {

    void print(Screen screen) {
        screen.heading("Speed, as the clients saw it");
        screen.columnTitles(
                "%-17s %9s %12s %11s %11s %11s", "Call", "Count", "Best second", "Median", "99%", "Longest");
        row(screen, "Refused claim", call -> call.is(Action.CLAIM) && !call.accepted());
        row(screen, "Accepted claim", call -> call.is(Action.CLAIM) && call.accepted());
        row(screen, "Order read", call -> call.is(Action.READ));
        row(screen, "Payment notice", call -> call.is(Action.PAY));
        double seconds =
                Duration.between(calls.getFirst().sentAt(), calls.getLast().answeredAt())
                                .toMillis()
                        / 1000.0;
        screen.blank();
        screen.line(
                "%,d requests in %.1f s, or %,.0f a second. The clients shared %d cores with the whole stack.",
                calls.size(),
                seconds,
                calls.size() / seconds,
                Runtime.getRuntime().availableProcessors());
    }

    private void row(Screen screen, String title, Predicate<Call> kind) {
        Histogram nanos = new Histogram(3);
        Map<Long, Integer> bySecond = new HashMap<>();
        calls.stream().filter(kind).forEach(call -> {
            // The wall clock may step back.
            nanos.recordValue(Math.max(0, call.latency().toNanos()));
            bySecond.merge(call.answeredAt().getEpochSecond(), 1, Integer::sum);
        });
        screen.line(
                "%-17s %,9d %,12d %,8.1f ms %,8.1f ms %,8.1f ms",
                title,
                nanos.getTotalCount(),
                bySecond.values().stream().max(Integer::compare).orElse(0),
                nanos.getValueAtPercentile(50) / 1e6,
                nanos.getValueAtPercentile(99) / 1e6,
                nanos.getMaxValue() / 1e6);
    }
}
