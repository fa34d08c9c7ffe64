package dev.seckill.ordering.intake;

import static java.util.Comparator.comparingLong;
import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.stream.Collectors.groupingBy;

import com.google.common.collect.Maps;
import dev.seckill.common.id.Lane;
import dev.seckill.common.id.OrderId;
import dev.seckill.common.message.AcceptedMessage;
import dev.seckill.common.message.ClaimAccepted;
import dev.seckill.common.message.EntryAccepted;
import dev.seckill.common.trace.Tracing;
import dev.seckill.ordering.line.LineRepository;
import dev.seckill.ordering.line.LineUpdate;
import dev.seckill.ordering.order.Order;
import dev.seckill.ordering.order.OrderStatus;
import dev.seckill.ordering.order.OrderStatusService;
import dev.seckill.ordering.order.OrderWrittenSignal;
import dev.seckill.ordering.sale.SaleMapper;
import dev.seckill.ordering.sale.SaleRow;
import dev.seckill.ordering.shard.DatabaseId;
import dev.seckill.ordering.shard.OrderDatabases;
import dev.seckill.ordering.shard.Workload;
import dev.seckill.ordering.trace.OrderTraces;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import io.opentelemetry.api.trace.Span;
import java.time.Clock;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;
import org.springframework.stereotype.Service;

/** Writes a batch of claims and entries, of any number of sales, in one transaction. A claim that it has seen before changes nothing. */
@Service
class IntakeService {
    private static final Logger log = LoggerFactory.getLogger(IntakeService.class);

    private final OrderDatabases databases;
    private final OrderStatusService statuses;
    private final Meter.MeterProvider<Timer> delays;

    private final OrderWrittenSignal signal;
    private final OrderWriter orderWriter;
    private final LineRepository lines;
    private final Clock clock;
    private final SaleMapper saleMapper;
    private final OrderTraces traces;

    IntakeService(
            OrderDatabases databases,
            OrderStatusService statuses,
            OrderWrittenSignal signal,
            MeterRegistry meters,
            OrderWriter orderWriter,
            LineRepository lines,
            Clock clock,
            SaleMapper saleMapper,
            OrderTraces traces) {
        this.databases = databases;
        this.statuses = statuses;
        this.signal = signal;
        this.orderWriter = orderWriter;
        this.lines = lines;
        this.clock = clock;
        this.saleMapper = saleMapper;
        this.traces = traces;
        this.delays = Timer.builder("seckill.claim.to.order")
                .description("From a claim until its order is written.")
                .withRegistry(meters);
    }

    /**
     * Writes the batch. Returns the ids of any sales that the database does not have, whose messages change nothing.
     */
    Set<String> write(DatabaseId database, List<? extends AcceptedMessage> batch) {
        Map<String, List<AcceptedMessage>> bySale = batch.stream().collect(groupingBy(AcceptedMessage::saleId));
        Set<String> unknown = new HashSet<>(bySale.keySet());
        if (!batch.isEmpty()) {
            databases
                    .write(Workload.INTAKE, database, () -> write(bySale, clock.instant()))
                    .forEach(sale -> unknown.remove(sale.id()));
            signal.wroteIn(database);
        }
        return unknown;
    }

    private List<SaleRow> write(Map<String, List<AcceptedMessage>> bySale, Instant now) {
        List<SaleRow> sales = saleMapper.lockAll(bySale.keySet());
        Map<String, List<Order>> orders = orderWriter.write(
                Maps.toMap(sales, sale -> only(ClaimAccepted.class, requireNonNull(bySale.get(sale.id())))), now);
        for (SaleRow sale : sales) {
            followUp(sale, requireNonNull(bySale.get(sale.id())), orders.getOrDefault(sale.id(), List.of()), now);
        }
        return sales;
    }

    /** Updates the sale's line, and publishes events for the orders that were won from it or that cost nothing. */
    private void followUp(SaleRow sale, List<AcceptedMessage> batch, List<Order> orders, Instant now) {
        List<Order> won = List.of();
        if (sale.waitlist() || batch.stream().anyMatch(EntryAccepted.class::isInstance)) {
            LineUpdate line = lines.beginUpdate(
                    sale, batch.stream().map(AcceptedMessage::buyerId).toList());
            only(EntryAccepted.class, batch).stream()
                    .sorted(comparingLong(EntryAccepted::atMillis))
                    .forEach(line::apply);
            won = orders.stream().filter(line::isWonBy).toList();
            lines.save(sale, line);
        }
        statuses.won(sale, won, now);
        List<Order> free = orders.stream()
                .filter(order -> order.status() == OrderStatus.PAID)
                .toList();
        if (!free.isEmpty()) {
            statuses.paid(sale, free, now);
        }
        // An order won from a line carries the time of its entry, so it is left out of the queue delay metric.
        Set<Order> untimed = Set.copyOf(won);
        OrderDatabases.afterCommit(() -> report(
                databases.current().lane(),
                untimed.isEmpty()
                        ? orders
                        : orders.stream()
                                .filter(order -> !untimed.contains(order))
                                .toList()));
    }

    private static <T> List<T> only(Class<T> type, List<?> batch) {
        return batch.stream().filter(type::isInstance).map(type::cast).toList();
    }

    private void report(Lane lane, List<Order> orders) {
        long now = clock.millis();
        for (Order order : orders) {
            // The claim was timed by another machine, whose clock may be ahead.
            delays.withTags("lane", lane.label(), "status", order.status().name())
                    .record(Math.max(0, now - OrderId.claimedAtMillis(order.id())), MILLISECONDS);
            Span span = traces.of(order.id());
            Level level = !order.holdsUnits() ? Level.WARN : span.isRecording() ? Level.INFO : Level.DEBUG;
            Tracing.within(
                    span,
                    () -> log.atLevel(level)
                            .addKeyValue("orderId", order.id())
                            .addKeyValue("lane", lane.label())
                            .log("Order {} is written as {}", order.id(), order.status()));
        }
    }
}
