package dev.seckill.ordering.payment;

import static java.util.Objects.requireNonNull;

import dev.seckill.common.batch.ParallelGroups;
import dev.seckill.common.id.Lane;
import dev.seckill.common.time.SqlTimes;
import dev.seckill.ordering.order.Order;
import dev.seckill.ordering.order.OrderMapper;
import dev.seckill.ordering.order.OrderStatusService;
import dev.seckill.ordering.shard.BatchWriter;
import dev.seckill.ordering.shard.DatabaseId;
import dev.seckill.ordering.shard.OrderDatabases;
import dev.seckill.ordering.shard.Workload;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Service;

/**
 * Records each payment once: on a paid order, as a refund due, or as unmatched. Payments in one batch share a commit.
 */
@Service
public class PaymentService {
    private static final Logger log = LoggerFactory.getLogger(PaymentService.class);

    private final OrderDatabases databases;
    private final OrderStatusService statuses;
    private final RefundLedger refunds;
    private final Meter.MeterProvider<Counter> notices;
    private final BatchWriter batchWriter;
    private final Clock clock;
    private final OrderMapper orderMapper;
    private final PaymentMapper paymentMapper;

    PaymentService(
            OrderDatabases databases,
            OrderStatusService statuses,
            RefundLedger refunds,
            MeterRegistry meters,
            BatchWriter batchWriter,
            Clock clock,
            OrderMapper orderMapper,
            PaymentMapper paymentMapper) {
        this.databases = databases;
        this.statuses = statuses;
        this.refunds = refunds;
        this.batchWriter = batchWriter;
        this.clock = clock;
        this.orderMapper = orderMapper;
        this.paymentMapper = paymentMapper;
        this.notices = Counter.builder("seckill.payments")
                .description("Payment notices, by what became of them.")
                .withRegistry(meters);
    }

    /**
     * Records the payments, and returns a function from each payment to its receipt. The function waits for the commit
     * and throws if it failed. Payments are compared by identity, because only one of two equal payments can be the
     * first.
     */
    public Function<Payment, Receipt> record(Lane lane, List<Payment> payments) {
        return ParallelGroups.answer(
                payments, payment -> databases.databaseForPayments(lane, payment.order()), this::recordIn);
    }

    private Function<Payment, Receipt> recordIn(DatabaseId database, List<Payment> payments) {
        Map<Payment, Receipt> receipts = tryTogether(database, payments);
        // Each remaining order gets its own transaction, which waits for the order's lock and fails independently.
        Function<Payment, Receipt> alone = ParallelGroups.answer(
                payments.stream()
                        .filter(payment -> !receipts.containsKey(payment))
                        .toList(),
                Payment::order,
                (order, some) -> {
                    Map<Payment, Receipt> own = commit(database, some, false);
                    return payment -> requireNonNull(own.get(payment));
                });
        return payment -> receipts.containsKey(payment) ? receipts.get(payment) : alone.apply(payment);
    }

    private Map<Payment, Receipt> tryTogether(DatabaseId database, List<Payment> payments) {
        try {
            return commit(database, payments, true);
        } catch (IllegalStateException e) {
            log.warn("A batch of payments failed, so each is recorded alone", e);
            return Map.of();
        }
    }

    /**
     * Records payments in one transaction. With {@code skipLocked}, a payment whose order is locked elsewhere is
     * skipped and gets no receipt.
     */
    private Map<Payment, Receipt> commit(DatabaseId database, List<Payment> payments, boolean skipLocked) {
        IdentityHashMap<Payment, Receipt> receipts = databases.write(Workload.PAYMENTS, database, () -> {
            Map<String, Order> orders = new HashMap<>();
            Set<String> ready = new HashSet<>();
            // An order's row lock serialises its payments, its cancellation and its expiry.
            OrderMapper.byTable(payments.stream().map(Payment::order))
                    .forEach((table, ids) -> ready.addAll(lock(table, ids, skipLocked, orders)));
            var decided = new IdentityHashMap<Payment, Receipt>();
            if (!ready.isEmpty()) {
                Instant now = clock.instant();
                var batch = new PaymentDecisions(refunds, orders, paymentMapper.ofOrders(ready), now);
                payments.stream()
                        .filter(payment -> ready.contains(payment.order().value()))
                        .forEach(payment -> decided.put(payment, batch.decide(payment)));
                insert(batch.newPayments(), now);
                batch.paidOrders().forEach((method, paid) -> statuses.pay(paid, method.orElse(null), now));
            }
            return decided;
        });
        receipts.forEach((payment, receipt) -> report(database.lane(), payment, receipt.outcome()));
        return receipts;
    }

    /**
     * Locks the orders and adds them to the map. Returns their ids, together with the ids of orders that do not exist.
     */
    private Set<String> lock(int table, List<String> ids, boolean skipLocked, Map<String, Order> locked) {
        orderMapper.lockAll(table, ids, skipLocked).forEach(order -> locked.put(order.id(), order));
        Set<String> ready = new HashSet<>(ids);
        List<String> missing = new ArrayList<>(
                ids.stream().filter(id -> !locked.containsKey(id)).toList());
        if (skipLocked && !missing.isEmpty()) {
            orderMapper.findAll(Map.of(table, missing)).forEach(busy -> ready.remove(busy.id()));
            missing.retainAll(ready);
            if (!missing.isEmpty()) {
                // The intake may be about to commit one of these orders, so it is worth waiting briefly for the lock.
                orderMapper.lockAll(table, missing, false).forEach(order -> locked.put(order.id(), order));
            }
        }
        return ready;
    }

    private void insert(List<RecordedPayment> payments, Instant now) {
        String receivedAt = SqlTimes.text(now);
        String sql = """
                INSERT INTO payments (id, order_id, payment_id, sale_id, amount, currency, method, outcome, received_at,
                  provider, paid_at, fee)
                VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)""";
        batchWriter.write(sql, payments, payment -> new @Nullable Object[] {
            payment.id(),
            payment.orderId(),
            payment.paymentId(),
            payment.saleId(),
            payment.amount(),
            payment.currency(),
            payment.method(),
            payment.outcome().name(),
            receivedAt,
            payment.provider(),
            payment.paidAt() == null ? null : SqlTimes.text(payment.paidAt()),
            payment.fee()
        });
    }

    private void report(Lane lane, Payment payment, PaymentOutcome outcome) {
        notices.withTags("lane", lane.label(), "outcome", outcome.name()).increment();
        if (outcome != PaymentOutcome.PAID) {
            log.atInfo()
                    .addKeyValue("orderId", payment.order().value())
                    .addKeyValue("lane", lane.label())
                    .log("A payment for order {} is {}", payment.order(), outcome);
        }
    }
}
