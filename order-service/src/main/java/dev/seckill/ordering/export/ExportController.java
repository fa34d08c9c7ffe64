package dev.seckill.ordering.export;

import static dev.seckill.common.request.SpreadsheetText.escape;
import static java.util.Objects.requireNonNull;

import dev.seckill.common.caller.Caller;
import dev.seckill.common.id.Lane;
import dev.seckill.common.id.SaleRef;
import dev.seckill.common.id.TimedIds;
import dev.seckill.common.problem.ErrorCode;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.request.QueryChoices;
import dev.seckill.common.request.TimeParser;
import dev.seckill.common.web.CalledBy;
import dev.seckill.ordering.line.Entry;
import dev.seckill.ordering.line.EntryMapper;
import dev.seckill.ordering.order.Order;
import dev.seckill.ordering.order.OrderMapper;
import dev.seckill.ordering.order.OrderStatus;
import dev.seckill.ordering.payment.PaymentMapper;
import dev.seckill.ordering.payment.RecordedPayment;
import dev.seckill.ordering.payment.Refund;
import dev.seckill.ordering.payment.RefundMapper;
import dev.seckill.ordering.sale.SaleDirectory;
import dev.seckill.ordering.sale.SaleMapper;
import dev.seckill.ordering.sale.SaleRow;
import dev.seckill.ordering.shard.DatabaseId;
import dev.seckill.ordering.shard.OrderDatabases;
import dev.seckill.ordering.shard.Workload;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Clock;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** Exports orders, lines and money records as CSV files of any length. */
@RestController
@RequestMapping("/api/v1/admin")
@CalledBy(Caller.Kind.OPERATOR)
class ExportController {
    private final SaleDirectory sales;
    private final OrderDatabases databases;
    private final Clock clock;
    private final EntryMapper entryMapper;
    private final OrderMapper orderMapper;
    private final PaymentMapper paymentMapper;
    private final RefundMapper refundMapper;
    private final SaleMapper saleMapper;

    ExportController(
            SaleDirectory sales,
            OrderDatabases databases,
            Clock clock,
            EntryMapper entryMapper,
            OrderMapper orderMapper,
            PaymentMapper paymentMapper,
            RefundMapper refundMapper,
            SaleMapper saleMapper) {
        this.sales = sales;
        this.databases = databases;
        this.clock = clock;
        this.entryMapper = entryMapper;
        this.orderMapper = orderMapper;
        this.paymentMapper = paymentMapper;
        this.refundMapper = refundMapper;
        this.saleMapper = saleMapper;
    }

    @GetMapping("/sales/{id}/orders.csv")
    void orders(
            Lane lane,
            @PathVariable String id,
            @RequestParam(defaultValue = "") String status,
            HttpServletResponse response)
            throws IOException {
        Set<OrderStatus> statuses = QueryChoices.parse("status", status, OrderStatus.class);
        SaleRef sale = sales.find(Workload.OPERATORS, lane, id);
        DatabaseId database = DatabaseId.of(sale);
        int table = sale.shard().table();
        var sheet = new CsvResponse(
                response,
                fileName(lane, "orders-" + sale.id()),
                "orderId",
                "saleId",
                "buyerId",
                "position",
                "quantity",
                "amount",
                "currency",
                "status",
                "reference",
                "cancelReason",
                "paymentMethod",
                "createdAt",
                "paidAt",
                "redeemedAt",
                "refundedAt",
                "freedAt");
        sheet.addAll(
                0L,
                (after, limit) -> databases.read(
                        Workload.OPERATORS, database, () -> orderMapper.ofSale(table, id, statuses, after, limit)),
                order -> requireNonNull(order.position()),
                ExportController::orderCells);
        if (statuses.contains(OrderStatus.REJECTED)) {
            sheet.addAll(
                    "",
                    (after, limit) -> databases.read(
                            Workload.OPERATORS, database, () -> orderMapper.rejectedOfSale(table, id, after, limit)),
                    Order::id,
                    ExportController::orderCells);
        }
        sheet.finish();
    }

    @GetMapping("/sales/{id}/line.csv")
    void line(Lane lane, @PathVariable String id, HttpServletResponse response) throws IOException {
        DatabaseId database = DatabaseId.of(sales.find(Workload.OPERATORS, lane, id));
        if (databases
                .read(Workload.OPERATORS, database, () -> saleMapper.find(id))
                .map(SaleRow::drawsAt)
                .isPresent()) {
            throw Problem.of(ErrorCode.WRONG_STATE, "The line's order is secret until the draw has been made.")
                    .toException();
        }
        var sheet = new CsvResponse(
                response,
                fileName(lane, "line-" + id),
                "place",
                "buyerId",
                "inDraw",
                "quantity",
                "status",
                "orderId",
                "enteredAt");
        var place = new AtomicLong();
        sheet.addAll(
                "",
                (after, limit) ->
                        databases.read(Workload.OPERATORS, database, () -> entryMapper.inOrder(id, after, limit)),
                Entry::ticket,
                entry -> Arrays.asList(
                        place.incrementAndGet(),
                        escape(entry.buyerId()),
                        entry.wasInDraw(),
                        entry.quantity(),
                        entry.status(),
                        entry.status() == Entry.Status.WON ? entry.orderId() : null,
                        entry.enteredAt()));
        sheet.finish();
    }

    @GetMapping("/payments.csv")
    void payments(
            Lane lane,
            @RequestParam Optional<String> from,
            @RequestParam Optional<String> to,
            HttpServletResponse response)
            throws IOException {
        Instant start = time("from", from).orElse(Instant.EPOCH);
        // The range never extends past now, or the export of a busy shop might never end.
        Instant now = clock.instant().plusMillis(1);
        Optional<Instant> asked = time("to", to);
        if (asked.filter(start::isAfter).isPresent()) {
            throw Problem.invalid("to", "must not be before from").toException();
        }
        Instant end = asked.filter(now::isAfter).orElse(now);
        var sheet = new CsvResponse(
                response,
                fileName(lane, "payments"),
                "type",
                "at",
                "orderId",
                "saleId",
                "paymentId",
                "amount",
                "currency",
                "status",
                "method",
                "refundId",
                "reason",
                "settledAt");
        for (DatabaseId database : databases.databases(lane)) {
            sheet.addAll(
                    TimedIds.PAYMENT.firstAt(start),
                    (after, limit) -> databases.read(
                            Workload.OPERATORS,
                            database,
                            () -> paymentMapper.between(after, TimedIds.PAYMENT.firstAt(end), limit)),
                    RecordedPayment::id,
                    ExportController::paymentCells);
            sheet.addAll(
                    TimedIds.REFUND.firstAt(start),
                    (after, limit) -> databases.read(
                            Workload.OPERATORS,
                            database,
                            () -> refundMapper.between(after, TimedIds.REFUND.firstAt(end), limit)),
                    Refund::refundId,
                    ExportController::refundCells);
        }
        sheet.finish();
    }

    private static List<?> orderCells(Order order) {
        return Arrays.asList(
                order.id(),
                order.saleId(),
                escape(order.buyerId()),
                order.position(),
                order.quantity(),
                order.amount(),
                order.currency(),
                order.status(),
                escape(order.reference()),
                escape(order.cancelReason()),
                escape(order.paymentMethod()),
                order.createdAt(),
                order.paidAt(),
                order.redeemedAt(),
                order.refundedAt(),
                order.freedAt());
    }

    private static List<?> paymentCells(RecordedPayment payment) {
        return Arrays.asList(
                "PAYMENT",
                payment.receivedAt(),
                payment.orderId(),
                payment.saleId(),
                escape(payment.paymentId()),
                payment.amount(),
                payment.currency(),
                payment.outcome(),
                escape(payment.method()),
                null,
                null,
                null);
    }

    private static List<?> refundCells(Refund refund) {
        return Arrays.asList(
                "REFUND",
                refund.createdAt(),
                refund.orderId(),
                refund.saleId(),
                escape(refund.paymentId()),
                refund.amount(),
                refund.currency(),
                refund.status(),
                null,
                refund.refundId(),
                escape(refund.reason()),
                refund.settledAt());
    }

    /** Parses a time parameter. The plus sign of a UTC offset arrives as a space unless the client escaped it. */
    private static Optional<Instant> time(String name, Optional<String> parameter) {
        return parameter
                .filter(text -> !text.isEmpty())
                .map(text -> TimeParser.parse(name, text.replaceFirst(" (?=\\d\\d:\\d\\d$)", "+")));
    }

    private static String fileName(Lane lane, String name) {
        return (lane == Lane.SHADOW ? "shadow-" : "") + name + ".csv";
    }
}
