package dev.seckill.ordering.export;

import static dev.seckill.ordering.export.Spreadsheet.text;
import static java.util.Objects.requireNonNull;

import dev.seckill.common.caller.Caller;
import dev.seckill.common.id.Lane;
import dev.seckill.common.id.SaleRef;
import dev.seckill.common.id.TimedIds;
import dev.seckill.common.problem.Code;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.request.Times;
import dev.seckill.common.time.Now;
import dev.seckill.common.web.CalledBy;
import dev.seckill.ordering.ledger.SaleDirectory;
import dev.seckill.ordering.ledger.SaleRow;
import dev.seckill.ordering.ledger.SaleRows;
import dev.seckill.ordering.line.Entry;
import dev.seckill.ordering.line.EntryRows;
import dev.seckill.ordering.order.Order;
import dev.seckill.ordering.order.OrderRows;
import dev.seckill.ordering.payment.PaymentRows;
import dev.seckill.ordering.payment.RecordedPayment;
import dev.seckill.ordering.payment.Refund;
import dev.seckill.ordering.payment.RefundRows;
import dev.seckill.ordering.shard.DatabaseId;
import dev.seckill.ordering.shard.Shards;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** Orders, lines and money as files, of any length. */
@RestController
@RequestMapping("/api/v1/admin")
@CalledBy(Caller.Kind.OPERATOR)
class ExportRoutes {
    private final SaleDirectory sales;
    private final Shards shards;

    ExportRoutes(SaleDirectory sales, Shards shards) {
        this.sales = sales;
        this.shards = shards;
    }

    @GetMapping("/sales/{id}/orders.csv")
    void orders(Lane lane, @PathVariable String id, HttpServletResponse response) throws IOException {
        SaleRef sale = sales.find(lane, id);
        DatabaseId database = DatabaseId.of(sale);
        int table = sale.shard().table();
        var sheet = new Spreadsheet(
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
                (after, limit) ->
                        shards.read(database, tx -> tx.rows(OrderRows.class).ofSale(table, id, after, limit)),
                order -> requireNonNull(order.position()),
                ExportRoutes::orderCells);
        sheet.addAll(
                "",
                (after, limit) ->
                        shards.read(database, tx -> tx.rows(OrderRows.class).rejectedOfSale(table, id, after, limit)),
                Order::id,
                ExportRoutes::orderCells);
        sheet.finish();
    }

    @GetMapping("/sales/{id}/line.csv")
    void line(Lane lane, @PathVariable String id, HttpServletResponse response) throws IOException {
        DatabaseId database = DatabaseId.of(sales.find(lane, id));
        if (shards.read(database, tx -> tx.rows(SaleRows.class).find(id))
                .map(SaleRow::drawsAt)
                .isPresent()) {
            throw Problem.of(Code.WRONG_STATE, "The line's order is secret until the draw has been made.")
                    .raise();
        }
        var sheet = new Spreadsheet(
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
                        shards.read(database, tx -> tx.rows(EntryRows.class).inOrder(id, after, limit)),
                Entry::ticket,
                entry -> Arrays.asList(
                        place.incrementAndGet(),
                        text(entry.buyerId()),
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
        // Never later than now, or the export of a busy shop might not end.
        Instant now = Now.instant().plusMillis(1);
        Optional<Instant> asked = time("to", to);
        if (asked.filter(start::isAfter).isPresent()) {
            throw Problem.invalid("to", "must not be before from").raise();
        }
        Instant end = asked.filter(now::isAfter).orElse(now);
        var sheet = new Spreadsheet(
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
        for (DatabaseId database : shards.databases(lane)) {
            sheet.addAll(
                    TimedIds.PAYMENT.firstAt(start),
                    (after, limit) -> shards.read(
                            database,
                            tx -> tx.rows(PaymentRows.class).between(after, TimedIds.PAYMENT.firstAt(end), limit)),
                    RecordedPayment::id,
                    ExportRoutes::paymentCells);
            sheet.addAll(
                    TimedIds.REFUND.firstAt(start),
                    (after, limit) -> shards.read(
                            database,
                            tx -> tx.rows(RefundRows.class).between(after, TimedIds.REFUND.firstAt(end), limit)),
                    Refund::refundId,
                    ExportRoutes::refundCells);
        }
        sheet.finish();
    }

    private static List<?> orderCells(Order order) {
        return Arrays.asList(
                order.id(),
                order.saleId(),
                text(order.buyerId()),
                order.position(),
                order.quantity(),
                order.amount(),
                order.currency(),
                order.status(),
                text(order.reference()),
                text(order.cancelReason()),
                text(order.paymentMethod()),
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
                text(payment.paymentId()),
                payment.amount(),
                payment.currency(),
                payment.outcome(),
                text(payment.method()),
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
                text(refund.paymentId()),
                refund.amount(),
                refund.currency(),
                refund.status(),
                null,
                refund.refundId(),
                text(refund.reason()),
                refund.settledAt());
    }

    /** An offset's plus sign arrives as a space unless the client escaped it. */
    private static Optional<Instant> time(String name, Optional<String> parameter) {
        return parameter
                .filter(text -> !text.isEmpty())
                .map(text -> Times.parse(name, text.replaceFirst(" (?=\\d\\d:\\d\\d$)", "+")));
    }

    private static String fileName(Lane lane, String name) {
        return (lane == Lane.SHADOW ? "shadow-" : "") + name + ".csv";
    }
}
