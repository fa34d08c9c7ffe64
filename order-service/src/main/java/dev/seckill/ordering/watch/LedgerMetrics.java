package dev.seckill.ordering.watch;

import dev.seckill.common.id.Lane;
import dev.seckill.common.metrics.Metrics;
import dev.seckill.ordering.shard.DatabaseId;
import dev.seckill.ordering.shard.Shards;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import org.springframework.stereotype.Component;

/** What the order databases hold for an operator to see to, and how hard they work. Read at each scrape. */
@Component
class LedgerMetrics {
    private final Supplier<Map<DatabaseId, Reading>> readings;

    private record Reading(WatchRows.Waiting waiting, long queries) {}

    LedgerMetrics(Shards shards, Metrics metrics) {
        this.readings = Metrics.readingOf(
                shards.databases(),
                database -> shards.read(database, tx -> {
                    WatchRows rows = tx.rows(WatchRows.class);
                    return new Reading(rows.waiting(), rows.queries().value());
                }));
        gauge(
                metrics,
                "seckill_refunds_owed",
                "Refunds that are due or have failed.",
                waiting -> waiting.refundsDue() + waiting.refundsFailed());
        gauge(
                metrics,
                "seckill_refunds_failed",
                "Refunds whose last notice was a failure.",
                WatchRows.Waiting::refundsFailed);
        gauge(
                metrics,
                "seckill_payments_unmatched",
                "Payments with no order and no refund.",
                WatchRows.Waiting::unmatchedPayments);
        gauge(
                metrics,
                "seckill_events_unsent",
                "Events that Kafka has not taken yet.",
                WatchRows.Waiting::unsentEvents);
        metrics.total(
                "seckill_database_queries_total",
                "Statements that the order database's server has run, for any client.",
                List.of("database"),
                samples -> readings.get().forEach((database, reading) -> {
                    if (database.lane() == Lane.REAL) {
                        samples.add(reading.queries(), Integer.toString(database.number()));
                    }
                }));
    }

    private void gauge(Metrics metrics, String name, String help, ToLongFunction<WatchRows.Waiting> count) {
        metrics.gauge(
                name,
                help,
                List.of("lane", "database"),
                samples -> readings.get()
                        .forEach((database, reading) -> samples.add(
                                count.applyAsLong(reading.waiting()),
                                database.lane().label(),
                                Integer.toString(database.number()))));
    }
}
