package dev.seckill.ordering.payment.statement;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;

import com.google.common.base.Strings;
import com.google.common.collect.Iterables;
import dev.seckill.common.id.Lane;
import dev.seckill.common.id.TimedIds;
import dev.seckill.ordering.payment.RecordedPayment;
import dev.seckill.ordering.payment.Refund;
import dev.seckill.ordering.payment.RefundMapper;
import dev.seckill.ordering.payment.statement.StatementComparison.LedgerRow;
import dev.seckill.ordering.payment.statement.StatementLine.Kind;
import dev.seckill.ordering.shard.DatabaseId;
import dev.seckill.ordering.shard.OrderDatabases;
import dev.seckill.ordering.shard.Workload;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.springframework.stereotype.Service;

/** Compares a provider's statement with the ledger. The only thing that it changes there is each payment's fee. */
@Service
class StatementService {

    private static final int BATCH = 500;

    /** Providers repeat a notice for up to three days, so a payment of the period may have been recorded this much later. */
    private static final Duration RECORDED_WITHIN = Duration.ofDays(4);

    private final OrderDatabases databases;
    private final StatementMapper statementMapper;
    private final RefundMapper refundMapper;

    StatementService(OrderDatabases databases, StatementMapper statementMapper, RefundMapper refundMapper) {
        this.databases = databases;
        this.statementMapper = statementMapper;
        this.refundMapper = refundMapper;
    }

    StatementReport compare(Lane lane, String provider, List<StatementLine> lines, Optional<StatementPeriod> period) {
        Map<String, List<StatementLine>> byPayment =
                lines.stream().collect(groupingBy(StatementLine::paymentId, LinkedHashMap::new, Collectors.toList()));
        Set<String> ids = new LinkedHashSet<>(byPayment.keySet());
        period.ifPresent(time -> databases.databases(lane).forEach(database -> {
            String paymentsEnd = TimedIds.PAYMENT.firstAt(time.to().plus(RECORDED_WITHIN));
            addAll(
                    ids,
                    database,
                    TimedIds.PAYMENT.firstAt(time.from()),
                    after -> statementMapper.paymentsBetween(provider, after, paymentsEnd, BATCH));
            addAll(
                    ids,
                    database,
                    TimedIds.REFUND.firstAt(time.from()),
                    after ->
                            statementMapper.refundsBetween(provider, after, TimedIds.REFUND.firstAt(time.to()), BATCH));
        }));
        var comparison = new StatementComparison();
        for (List<String> some : Iterables.partition(ids, BATCH)) {
            List<LedgerRow> rows = new ArrayList<>();
            for (DatabaseId database : databases.databases(lane)) {
                List<RecordedPayment> payments =
                        databases.read(Workload.OPERATORS, database, () -> statementMapper.payments(some));
                if (!payments.isEmpty()) {
                    rows.addAll(rowsOf(
                            database,
                            payments,
                            provider,
                            time -> period.filter(covered -> covered.contains(time))
                                    .isPresent()));
                    storeFees(database, payments, byPayment);
                }
            }
            comparison.compare(some, byPayment, rows);
        }
        return comparison.report(provider, period, lines.size());
    }

    private void addAll(
            Set<String> ids,
            DatabaseId database,
            String start,
            Function<String, List<StatementMapper.Found>> pageAfter) {
        List<StatementMapper.Found> page = databases.read(Workload.OPERATORS, database, () -> pageAfter.apply(start));
        while (!page.isEmpty()) {
            page.forEach(found -> ids.add(found.paymentId()));
            String last = page.getLast().id();
            page = databases.read(Workload.OPERATORS, database, () -> pageAfter.apply(last));
        }
    }

    private List<LedgerRow> rowsOf(
            DatabaseId database, List<RecordedPayment> payments, String provider, Predicate<Instant> isInPeriod) {
        Map<String, List<Refund>> refunds = databases
                .read(
                        Workload.OPERATORS,
                        database,
                        () -> refundMapper.ofOrders(
                                payments.stream().map(RecordedPayment::orderId).toList()))
                .stream()
                .collect(groupingBy(Refund::orderId));
        List<LedgerRow> rows = new ArrayList<>();
        for (RecordedPayment payment : payments) {
            boolean isOfProvider = requireNonNullElse(payment.provider(), Strings.nullToEmpty(payment.method()))
                    .toLowerCase(Locale.ROOT)
                    .startsWith(provider);
            rows.add(new LedgerRow(
                    Kind.PAYMENT,
                    payment.paymentId(),
                    payment.orderId(),
                    null,
                    null,
                    payment.amount(),
                    payment.currency(),
                    isOfProvider && isInPeriod.test(requireNonNullElse(payment.paidAt(), payment.receivedAt()))));
            for (Refund refund : refunds.getOrDefault(payment.orderId(), List.of())) {
                // A refund that is still due may be listed, because some providers list one on acceptance.
                if (refund.paymentId().equals(payment.paymentId())
                        && refund.status() != Refund.Status.FAILED
                        && refund.amount() > 0) {
                    boolean isExpected = isOfProvider
                            && refund.status() == Refund.Status.SUCCEEDED
                            && isInPeriod.test(refund.createdAt());
                    rows.add(new LedgerRow(
                            Kind.REFUND,
                            payment.paymentId(),
                            payment.orderId(),
                            refund.refundId(),
                            refund.providerRefundId(),
                            refund.amount(),
                            refund.currency(),
                            isExpected));
                }
            }
        }
        return rows;
    }

    private void storeFees(
            DatabaseId database, List<RecordedPayment> payments, Map<String, List<StatementLine>> byPayment) {
        Map<String, Long> fees = new TreeMap<>();
        for (RecordedPayment payment : payments) {
            byPayment.getOrDefault(payment.paymentId(), List.of()).stream()
                    .filter(line -> line.kind() == Kind.PAYMENT
                            && line.fee() != 0
                            && line.feeCurrency().equals(payment.currency()))
                    .forEach(line -> fees.put(payment.id(), line.fee()));
        }
        if (!fees.isEmpty()) {
            databases.write(Workload.OPERATORS, database, () -> statementMapper.setFees(fees));
        }
    }
}
