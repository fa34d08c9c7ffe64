package dev.seckill.ordering.payment;

import dev.seckill.common.id.OrderId;
import dev.seckill.ordering.order.Order;
import dev.seckill.ordering.order.OrderMapper;
import dev.seckill.ordering.order.OrderStatusService;
import dev.seckill.ordering.shard.DatabaseId;
import dev.seckill.ordering.shard.OrderDatabases;
import dev.seckill.ordering.shard.PerDatabaseTask;
import dev.seckill.ordering.shard.Workload;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.springframework.stereotype.Component;

/**
 * Applies unmatched payments to orders that have been written since. A buyer has the order id from the claim's 202, so a
 * payment can arrive while the claim is still queued. Any number of instances may run this at once.
 */
@Component
class PaymentMatchingTask implements PerDatabaseTask {
    private static final int PAYMENTS_PER_TRANSACTION = 500;

    private final OrderDatabases databases;
    private final OrderStatusService statuses;
    private final RefundLedger refunds;
    private final OrderMapper orderMapper;
    private final PaymentMapper paymentMapper;
    private final Meter.MeterProvider<Counter> matches;
    private final Clock clock;

    PaymentMatchingTask(
            OrderDatabases databases,
            OrderStatusService statuses,
            RefundLedger refunds,
            OrderMapper orderMapper,
            PaymentMapper paymentMapper,
            MeterRegistry meters,
            Clock clock) {
        this.databases = databases;
        this.statuses = statuses;
        this.refunds = refunds;
        this.orderMapper = orderMapper;
        this.paymentMapper = paymentMapper;
        this.clock = clock;
        this.matches = Counter.builder("seckill.payments.matched")
                .description("Payments that arrived before their order, by what became of them.")
                .withRegistry(meters);
    }

    @Override
    public Duration delay() {
        return Duration.ofMillis(500);
    }

    @Override
    public void run(DatabaseId database) {
        List<RecordedPayment> page = unmatchedAfter(database, "");
        while (!page.isEmpty()) {
            match(database, page);
            page = page.size() < PAYMENTS_PER_TRANSACTION
                    ? List.of()
                    : unmatchedAfter(database, page.getLast().id());
        }
    }

    private List<RecordedPayment> unmatchedAfter(DatabaseId database, String after) {
        return databases.read(
                Workload.BACKGROUND, database, () -> paymentMapper.oldestUnmatched(after, PAYMENTS_PER_TRANSACTION));
    }

    private void match(DatabaseId database, List<RecordedPayment> payments) {
        databases
                .write(Workload.BACKGROUND, database, () -> applyTo(lockOrdersOf(payments)))
                .forEach((outcome, ids) -> matches.withTags(
                                "lane", database.lane().label(), "outcome", outcome.name())
                        .increment(ids.size()));
    }

    /** An order that is locked elsewhere is left for the next run. */
    private Map<String, Order> lockOrdersOf(List<RecordedPayment> payments) {
        Map<String, Order> orders = new HashMap<>();
        OrderMapper.byTable(payments.stream().map(payment -> new OrderId(payment.orderId())))
                .forEach((table, ids) ->
                        orderMapper.lockAll(table, ids, true).forEach(order -> orders.put(order.id(), order)));
        return orders;
    }

    /** Decides the orders' unmatched payments as if they had just arrived. Returns their ids by outcome. */
    private Map<PaymentOutcome, List<String>> applyTo(Map<String, Order> orders) {
        Map<PaymentOutcome, List<String>> decided = new EnumMap<>(PaymentOutcome.class);
        if (orders.isEmpty()) {
            return decided;
        }
        // The payments are read again under their locks, because an operator may be refunding one of them.
        var unused = paymentMapper.lockOfOrders(orders.keySet());
        Instant now = clock.instant();
        var decisions = new PaymentDecisions(refunds, orders, List.of(), now);
        for (RecordedPayment payment : paymentMapper.unmatchedOfOrders(orders.keySet())) {
            decided.computeIfAbsent(decisions.decide(payment.asNotified()).outcome(), first -> new ArrayList<>())
                    .add(payment.id());
        }
        decided.forEach(paymentMapper::setOutcome);
        decisions.paidOrders().forEach((method, paid) -> statuses.pay(paid, method.orElse(null), now));
        return decided;
    }
}
