package dev.seckill.ordering.export;

import static dev.seckill.common.request.SpreadsheetText.escape;

import dev.seckill.common.caller.Caller;
import dev.seckill.common.id.Lane;
import dev.seckill.common.id.TimedIds;
import dev.seckill.common.money.MajorUnits;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.request.TimeParser;
import dev.seckill.common.web.CalledBy;
import dev.seckill.common.web.CsvResponse;
import dev.seckill.ordering.payment.PaymentMapper;
import dev.seckill.ordering.payment.RecordedPayment;
import dev.seckill.ordering.payment.Refund;
import dev.seckill.ordering.payment.RefundMapper;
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
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** Exports the payments and refunds of a period as a CSV file of any length. */
@RestController
@CalledBy(Caller.Kind.OPERATOR)
class PaymentExportController {

    private final OrderDatabases databases;
    private final Clock clock;
    private final PaymentMapper paymentMapper;
    private final RefundMapper refundMapper;
    private final SaleMapper saleMapper;

    PaymentExportController(
            OrderDatabases databases,
            Clock clock,
            PaymentMapper paymentMapper,
            RefundMapper refundMapper,
            SaleMapper saleMapper) {
        this.databases = databases;
        this.clock = clock;
        this.paymentMapper = paymentMapper;
        this.refundMapper = refundMapper;
        this.saleMapper = saleMapper;
    }

    @GetMapping("/api/v1/admin/payments.csv")
    void payments(
            Lane lane,
            @RequestParam Optional<String> from,
            @RequestParam Optional<String> to,
            HttpServletResponse response)
            throws IOException {
        Instant start = TimeParser.parameter("from", from).orElse(Instant.EPOCH);
        // The range never extends past now, or the export of a busy shop might never end.
        Instant now = clock.instant().plusMillis(1);
        Optional<Instant> asked = TimeParser.parameter("to", to);
        if (asked.filter(start::isAfter).isPresent()) {
            throw Problem.invalid("to", "must not be before from").toException();
        }
        Instant end = asked.filter(now::isAfter).orElse(now);
        var sheet = new CsvResponse(
                response,
                CsvResponse.fileName(lane, "payments"),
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
                "settledAt",
                "productId",
                "provider",
                "paidAt",
                "fee",
                "amountMajor",
                "providerRefundId");
        for (DatabaseId database : databases.databases(lane)) {
            Map<String, Optional<String>> products = new HashMap<>();
            Function<String, @Nullable String> productOf = saleId -> products.computeIfAbsent(
                            saleId,
                            id -> databases
                                    .read(Workload.OPERATORS, database, () -> saleMapper.find(id))
                                    .map(SaleRow::productId))
                    .orElse(null);
            sheet.addAll(
                    TimedIds.PAYMENT.firstAt(start),
                    (after, limit) -> databases.read(
                            Workload.OPERATORS,
                            database,
                            () -> paymentMapper.between(after, TimedIds.PAYMENT.firstAt(end), limit)),
                    RecordedPayment::id,
                    payment -> cells(payment, productOf.apply(payment.saleId())));
            sheet.addAll(
                    TimedIds.REFUND.firstAt(start),
                    (after, limit) -> databases.read(
                            Workload.OPERATORS,
                            database,
                            () -> refundMapper.between(after, TimedIds.REFUND.firstAt(end), limit)),
                    Refund::refundId,
                    refund -> cells(refund, productOf.apply(refund.saleId())));
        }
        sheet.finish();
    }

    private static List<?> cells(RecordedPayment payment, @Nullable String productId) {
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
                null,
                escape(productId),
                payment.provider(),
                payment.paidAt(),
                payment.fee(),
                MajorUnits.of(payment.amount(), payment.currency()),
                null);
    }

    private static List<?> cells(Refund refund, @Nullable String productId) {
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
                refund.settledAt(),
                escape(productId),
                refund.provider(),
                null,
                null,
                MajorUnits.of(refund.amount(), refund.currency()),
                escape(refund.providerRefundId()));
    }
}
