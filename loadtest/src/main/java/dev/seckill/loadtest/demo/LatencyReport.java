package dev.seckill.loadtest.demo;

import dev.seckill.loadtest.client.Call;
import dev.seckill.loadtest.client.Call.Action;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.HdrHistogram.Histogram;

/** Prints the request rates and latencies that the clients saw. */
record LatencyReport(List<Call> calls, Instant startsAt) {

    void print(DemoPrinter printer) {
        printer.heading("Speed, as the clients saw it");
        printer.columnTitles(
                "%-17s %9s %12s %11s %11s %11s", "Call", "Count", "Best second", "Median", "99%", "Longest");
        row(printer, "Refused claim", call -> call.is(Action.CLAIM) && !call.accepted());
        row(printer, "Accepted claim", call -> call.is(Action.CLAIM) && call.accepted());
        row(printer, "Order read", call -> call.is(Action.READ));
        row(printer, "Payment notice", call -> call.is(Action.PAY));
        double seconds =
                Duration.between(calls.getFirst().sentAt(), calls.getLast().answeredAt())
                                .toMillis()
                        / 1000.0;
        printer.blank();
        calls.stream()
                .filter(call -> call.is(Action.PAY))
                .map(Call::answeredAt)
                .max(Comparator.naturalOrder())
                .ifPresent(lastPayment -> printer.line(
                        "Every phone was sold and paid for %.1f s after the opening.",
                        Duration.between(startsAt, lastPayment).toMillis() / 1000.0));
        printer.line(
                "%,d requests in %.1f s, or %,.0f a second. The clients shared %d cores with the whole stack.",
                calls.size(),
                seconds,
                calls.size() / seconds,
                Runtime.getRuntime().availableProcessors());
    }

    private void row(DemoPrinter printer, String title, Predicate<Call> kind) {
        Histogram nanos = new Histogram(3);
        Map<Long, Integer> bySecond = new HashMap<>();
        calls.stream().filter(kind).forEach(call -> {
            // A latency can be negative if the wall clock was set back.
            nanos.recordValue(Math.max(0, call.latency().toNanos()));
            bySecond.merge(call.answeredAt().getEpochSecond(), 1, Integer::sum);
        });
        printer.line(
                "%-17s %,9d %,12d %,8.1f ms %,8.1f ms %,8.1f ms",
                title,
                nanos.getTotalCount(),
                bySecond.values().stream().max(Integer::compare).orElse(0),
                nanos.getValueAtPercentile(50) / 1e6,
                nanos.getValueAtPercentile(99) / 1e6,
                nanos.getMaxValue() / 1e6);
    }
}
