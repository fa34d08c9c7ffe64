package dev.seckill.ordering.order;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import com.google.common.collect.Maps;
import dev.seckill.ordering.payment.attempt.AttemptMapper;
import dev.seckill.ordering.payment.provider.PaymentProperties;
import dev.seckill.ordering.sale.SaleMapper;
import dev.seckill.ordering.sale.SaleRow;
import dev.seckill.ordering.shard.DatabaseId;
import dev.seckill.ordering.shard.OrderDatabases;
import dev.seckill.ordering.shard.PerDatabaseTask;
import dev.seckill.ordering.shard.Workload;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.springframework.stereotype.Component;

/** Frees the orders whose payment window and grace time have passed. Any number of instances may run it at once. */
@Component
class OrderExpiryTask implements PerDatabaseTask {
    /** No order falls due sooner than this after it is written, so an idle database need not be asked more often. */
    private static final Duration SHORTEST_WINDOW = Duration.ofSeconds(1);

    private static final int ORDERS_PER_TRANSACTION = 500;

    private final OrderDatabases databases;
    private final OrderStatusService statuses;
    private final Map<DatabaseId, UptimeTracker> uptimes;
    private final Clock clock;
    private final OrderMapper orderMapper;
    private final SaleMapper saleMapper;
    private final AttemptMapper attemptMapper;
    private final Duration closeWait;
    private final Map<DatabaseId, Instant> nextChecks = new ConcurrentHashMap<>();

    OrderExpiryTask(
            OrderDatabases databases,
            OrderStatusService statuses,
            Clock clock,
            OrderMapper orderMapper,
            SaleMapper saleMapper,
            AttemptMapper attemptMapper,
            PaymentProperties payments) {
        this.attemptMapper = attemptMapper;
        this.closeWait = payments.closeWait();
        this.databases = databases;
        this.statuses = statuses;
        this.clock = clock;
        this.orderMapper = orderMapper;
        this.saleMapper = saleMapper;
        this.uptimes = Maps.toMap(databases.databases(), database -> new UptimeTracker());
    }

    @Override
    public Duration delay() {
        return Duration.ofMillis(250);
    }

    @Override
    public void run(DatabaseId database) {
        Instant now = clock.instant();
        Instant latest = now.plus(SHORTEST_WINDOW);
        Instant planned = nextChecks.getOrDefault(database, Instant.EPOCH);
        // A check that is planned too far ahead means that the clock was set back, so it runs now.
        if (now.isBefore(planned) && planned.isBefore(latest)) {
            return;
        }
        Instant nextCheck = latest;
        Queue<Integer> tables = new ArrayDeque<>();
        for (OrderMapper.NextDue next : databases.read(Workload.BACKGROUND, database, orderMapper::nextDue)) {
            Instant dueAt = next.dueAt();
            if (dueAt != null && dueAt.isBefore(nextCheck)) {
                nextCheck = dueAt;
            }
            if (dueAt != null && !dueAt.isAfter(now)) {
                tables.add(next.shardTable());
            }
        }
        nextChecks.put(database, nextCheck);

        UptimeTracker uptime = requireNonNull(uptimes.get(database));
        uptime.recordContact(clock.instant());
        while (!tables.isEmpty()) {
            int table = tables.remove();
            if (databases.write(Workload.BACKGROUND, database, () -> expireBatch(table, uptime))
                    == ORDERS_PER_TRANSACTION) {
                tables.add(table);
            }
        }
    }

    private int expireBatch(int table, UptimeTracker uptime) {
        Instant now = clock.instant();
        List<Order> due =
                orderMapper.lockDue(table, now, uptime.recordContact(now).toSeconds(), ORDERS_PER_TRANSACTION);
        // Sales are locked in the order of their ids, so that two instances cannot deadlock.
        due.stream()
                .collect(groupingBy(Order::saleId, TreeMap::new, Collectors.toList()))
                .forEach((saleId, orders) -> {
                    SaleRow sale = saleMapper.lock(saleId).orElseThrow();
                    if (sale.holdExpiry()) {
                        orderMapper.suspendExpiry(
                                table, orders.stream().map(Order::id).toList());
                    } else {
                        expireOnceClosed(sale, orders, now);
                    }
                });
        return due.size();
    }

    /** An order with an open payment is kept until its provider has been asked for the money, or has taken too long to answer. */
    private void expireOnceClosed(SaleRow sale, List<Order> orders, Instant now) {
        List<String> attempted = statuses.closeAttempts(orders, now);
        Set<String> waiting =
                attempted.isEmpty() ? Set.of() : attemptMapper.ordersStillClosing(attempted, now.minus(closeWait));
        if (!waiting.isEmpty()) {
            orderMapper.postponeExpiry(sale.shardTable(), waiting, now.plus(SHORTEST_WINDOW));
        }
        List<Order> unpaid =
                orders.stream().filter(order -> !waiting.contains(order.id())).toList();
        if (!unpaid.isEmpty()) {
            statuses.expire(sale, unpaid, now);
        }
    }
}
