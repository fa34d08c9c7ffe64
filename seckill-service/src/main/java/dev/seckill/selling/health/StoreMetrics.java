package dev.seckill.selling.health;

import dev.seckill.common.feed.SaleSnapshot;
import dev.seckill.common.feed.StockLevel;
import dev.seckill.common.id.Lane;
import dev.seckill.common.ledger.PartHealth;
import dev.seckill.common.metrics.ScrapeTimeMetrics;
import dev.seckill.selling.redis.RedisNodes;
import dev.seckill.selling.sale.Sale;
import dev.seckill.selling.sale.SaleService;
import dev.seckill.selling.snapshot.SnapshotFeed;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Publishes metrics that are read from the stores at each scrape. Every instance reports the same figures. */
@Component
class StoreMetrics {
    private final SaleService sales;
    private final SnapshotFeed feed;

    private record Level(String saleId, int stock, int left) {}

    StoreMetrics(
            ScrapeTimeMetrics metrics,
            HealthController health,
            SaleService sales,
            SnapshotFeed feed,
            RedisNodes redis) {
        this.sales = sales;
        this.feed = feed;
        watchHealth(metrics, ScrapeTimeMetrics.readingOf(List.of(Lane.values()), health::health));
        // Only real sales are reported, because every warm-up sale would leave stale time series behind.
        Supplier<Map<Lane, List<Level>>> levels = ScrapeTimeMetrics.readingOf(List.of(Lane.REAL), this::levels);
        watchStock(metrics, "seckill_stock_units", "The stock of each sale that has not ended.", levels, Level::stock);
        watchStock(metrics, "seckill_stock_left_units", "Its units that nobody holds.", levels, Level::left);
        Supplier<Map<RedisNodes, Map<String, Properties>>> memory =
                ScrapeTimeMetrics.readingOf(List.of(redis), store -> store.infoOfPrimaries("memory"));
        watchRedis(
                metrics,
                "seckill_redis_memory_used_bytes",
                "What each Redis primary uses.",
                memory,
                info -> number(info, "used_memory"));
        watchRedis(
                metrics,
                "seckill_redis_memory_limit_bytes",
                "Its maxmemory, or else its machine's memory.",
                memory,
                info -> number(info, "maxmemory") > 0
                        ? number(info, "maxmemory")
                        : number(info, "total_system_memory"));
    }

    private List<Level> levels(Lane lane) {
        return sales.running(lane).stream()
                .map(Sale::snapshot)
                .filter(sale -> sale.stock() != SaleSnapshot.UNLIMITED)
                .flatMap(sale -> feed
                        .read(lane, StockLevel.nameOf(sale.ref().id()), StockLevel.class)
                        .map(level -> new Level(level.saleId(), sale.stock(), level.remaining()))
                        .stream())
                .toList();
    }

    private static void watchHealth(ScrapeTimeMetrics metrics, Supplier<Map<Lane, Health>> health) {
        metrics.gauge(
                "seckill_part_up",
                "Whether a part answers.",
                List.of("lane", "part"),
                samples -> health.get()
                        .forEach((lane, now) -> now.parts()
                                .forEach((name, part) ->
                                        samples.add(part.equals(PartHealth.UP) ? 1 : 0, lane.label(), name))));
        Map<String, Function<Health.Waiting, @Nullable Long>> queues = Map.of(
                "outbox",
                Health.Waiting::outbox,
                "claims",
                Health.Waiting::claims,
                "events",
                Health.Waiting::events,
                "webhooks",
                Health.Waiting::webhooks,
                "failedEvents",
                Health.Waiting::failedEvents,
                "deadLetters",
                Health.Waiting::deadLetters);
        metrics.gauge(
                "seckill_backlog_messages",
                "What waits in each queue.",
                List.of("lane", "queue"),
                samples -> health.get()
                        .forEach((lane, now) ->
                                queues.forEach((queue, count) -> Optional.ofNullable(count.apply(now.backlog()))
                                        .ifPresent(waiting -> samples.add(waiting, lane.label(), queue)))));
    }

    private static void watchStock(
            ScrapeTimeMetrics metrics,
            String name,
            String help,
            Supplier<Map<Lane, List<Level>>> levels,
            ToIntFunction<Level> units) {
        metrics.gauge(
                name,
                help,
                List.of("lane", "sale"),
                samples -> levels.get()
                        .forEach((lane, all) -> all.forEach(
                                level -> samples.add(units.applyAsInt(level), lane.label(), level.saleId()))));
    }

    private static void watchRedis(
            ScrapeTimeMetrics metrics,
            String name,
            String help,
            Supplier<Map<RedisNodes, Map<String, Properties>>> memory,
            ToLongFunction<Properties> bytes) {
        metrics.gauge(
                name,
                help,
                List.of("node"),
                samples -> memory.get()
                        .values()
                        .forEach(nodes -> nodes.forEach((node, info) -> samples.add(bytes.applyAsLong(info), node))));
    }

    private static long number(Properties info, String field) {
        return Long.parseLong(info.getProperty(field, "0"));
    }
}
