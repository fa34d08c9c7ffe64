package dev.seckill.ordering.metrics;

import dev.seckill.common.id.Lane;
import dev.seckill.common.metrics.ScrapeTimeMetrics;
import dev.seckill.ordering.shard.DatabaseId;
import dev.seckill.ordering.shard.OrderDatabases;
import dev.seckill.ordering.shard.Workload;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import org.springframework.stereotype.Component;

/** Reports the order databases' load and the items in them that need an operator's attention, read at each scrape. */
@Component
class LedgerMetrics {
    private final Supplier<Map<DatabaseId, Reading>> readings;

    private record Reading(MetricsMapper.Waiting waiting, long queries) {}

    LedgerMetrics(OrderDatabases databases, ScrapeTimeMetrics metrics, MetricsMapper metricsMapper) {

        this.readings = ScrapeTimeMetrics.readingOf(
                databases.databases(),
                database -> databases.read(
                        Workload.BACKGROUND,
                        database,
                        () -> new Reading(
                                metricsMapper.waiting(), metricsMapper.queries().value())));
        gauge(
                metrics,
                "seckill_refunds_owed",
                "Refunds that are due or have failed.",
                waiting -> waiting.refundsDue() + waiting.refundsFailed());
        gauge(
                metrics,
                "seckill_refunds_failed",
                "Refunds whose last notice was a failure.",
                MetricsMapper.Waiting::refundsFailed);
        gauge(
                metrics,
                "seckill_payments_unmatched",
                "Payments with no order and no refund.",
                MetricsMapper.Waiting::unmatchedPayments);
        gauge(
                metrics,
                "seckill_events_unsent",
                "Events that Kafka has not taken yet.",
                MetricsMapper.Waiting::unsentEvents);
        metrics.counter(
                "seckill_database_queries_total",
                "Statements that the order database's server has run, for any client.",
                List.of("database"),
                samples -> readings.get().forEach((database, reading) -> {
                    if (database.lane() == Lane.REAL) {
                        samples.add(reading.queries(), Integer.toString(database.number()));
                    }
                }));
    }

    private void gauge(
            ScrapeTimeMetrics metrics, String name, String help, ToLongFunction<MetricsMapper.Waiting> count) {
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
