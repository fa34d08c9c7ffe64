package dev.seckill.ordering.payment.statement;

import static java.util.stream.Collectors.groupingBy;

import dev.seckill.ordering.payment.statement.StatementLine.Kind;
import dev.seckill.ordering.payment.statement.StatementReport.Difference;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Compares a statement's lines with the ledger's rows, a batch of payment ids at a time. */
final class StatementComparison {

    private final List<Difference> onlyThere = new ArrayList<>();
    private final List<Difference> onlyHere = new ArrayList<>();
    private final List<Difference> onTwoOrders = new ArrayList<>();
    private final List<Difference> otherAmount = new ArrayList<>();
    private final Map<String, Long> fees = new TreeMap<>();
    private int matched;

    /** One payment or refund of the ledger. It is expected if the statement's period and provider should have it. */
    record LedgerRow(
            Kind kind,
            String paymentId,
            String orderId,
            @Nullable String refundId,
            @Nullable String providerRefundId,
            long amount,
            String currency,
            boolean isExpected) {}

    /** Takes all the lines and all the rows of some payment ids. */
    void compare(Collection<String> paymentIds, Map<String, List<StatementLine>> lines, List<LedgerRow> rows) {
        Map<String, List<LedgerRow>> here = rows.stream().collect(groupingBy(LedgerRow::paymentId));
        for (String id : paymentIds) {
            List<LedgerRow> own = here.getOrDefault(id, List.of());
            List<StatementLine> there = withoutRepeats(lines.getOrDefault(id, List.of()));
            there.forEach(line -> fees.merge(line.feeCurrency(), line.fee(), Long::sum));
            comparePayment(
                    only(Kind.PAYMENT, there),
                    own.stream().filter(row -> row.kind() == Kind.PAYMENT).toList());
            compareRefunds(
                    there,
                    new ArrayList<>(own.stream()
                            .filter(row -> row.kind() == Kind.REFUND)
                            .toList()));
        }
    }

    StatementReport report(String provider, Optional<StatementPeriod> period, int rows) {
        return new StatementReport(
                provider,
                period.map(StatementPeriod::from).orElse(null),
                period.map(StatementPeriod::to).orElse(null),
                rows,
                matched,
                onlyThere,
                onlyHere,
                onTwoOrders,
                otherAmount,
                fees.entrySet().stream()
                        .map(fee -> new StatementReport.Fee(fee.getKey(), fee.getValue()))
                        .toList());
    }

    private void comparePayment(List<StatementLine> there, List<LedgerRow> here) {
        StatementLine line = there.isEmpty() ? null : there.getFirst();
        there.stream().skip(here.isEmpty() ? 0 : 1).forEach(extra -> onlyThere.add(difference(extra, null)));
        if (here.size() > 1) {
            here.forEach(row -> onTwoOrders.add(difference(line, row)));
        }
        if (line == null) {
            addOnlyHere(here);
        } else if (here.size() == 1) {
            match(line, here.getFirst());
        }
    }

    private void compareRefunds(List<StatementLine> there, List<LedgerRow> unmatched) {
        List<StatementLine> failed = new ArrayList<>(only(Kind.FAILED_REFUND, there));
        List<StatementLine> rest = new ArrayList<>();
        for (StatementLine line : only(Kind.REFUND, there)) {
            if (take(failed, failure -> failure.refundRef().equals(line.refundRef()))
                    .isEmpty()) {
                take(
                                unmatched,
                                row -> line.refundRef().equals(row.providerRefundId())
                                        || line.refundRef().equals(row.refundId()))
                        .ifPresentOrElse(row -> match(line, row), () -> rest.add(line));
            }
        }
        // A refund that the shop's back end has made has no id here that the provider knows.
        for (StatementLine line : rest) {
            take(
                            unmatched,
                            row -> row.amount() == line.amount()
                                    && (row.providerRefundId() == null
                                            || line.refundRef().isEmpty()))
                    .ifPresentOrElse(row -> match(line, row), () -> onlyThere.add(difference(line, null)));
        }
        // A refund of an earlier period has come back, which is a difference if the ledger still takes it for made.
        for (StatementLine failure : failed) {
            take(unmatched, row -> failure.refundRef().equals(row.providerRefundId()))
                    .ifPresent(row -> onlyThere.add(difference(failure, row)));
        }
        addOnlyHere(unmatched);
    }

    private void match(StatementLine line, LedgerRow row) {
        if (line.amount() == row.amount() && line.currency().equals(row.currency())) {
            matched++;
        } else {
            otherAmount.add(difference(line, row));
        }
    }

    private void addOnlyHere(List<LedgerRow> rows) {
        rows.stream().filter(LedgerRow::isExpected).forEach(row -> onlyHere.add(difference(null, row)));
    }

    /** Downloads of periods that overlap may have been joined. Refunds with no id cannot be told apart, so all of those count. */
    private static List<StatementLine> withoutRepeats(List<StatementLine> lines) {
        Set<List<?>> seen = new HashSet<>();
        return lines.stream()
                .filter(line -> (line.kind() != Kind.PAYMENT && line.refundRef().isEmpty())
                        || seen.add(List.of(line.kind(), line.refundRef(), line.amount(), line.time())))
                .toList();
    }

    private static List<StatementLine> only(Kind kind, List<StatementLine> lines) {
        return lines.stream().filter(line -> line.kind() == kind).toList();
    }

    private static <T> Optional<T> take(List<T> items, Predicate<T> wanted) {
        Optional<T> found = items.stream().filter(wanted).findFirst();
        found.ifPresent(items::remove);
        return found;
    }

    private static Difference difference(@Nullable StatementLine line, @Nullable LedgerRow row) {
        Optional<StatementLine> there = Optional.ofNullable(line);
        Optional<LedgerRow> here = Optional.ofNullable(row);
        return new Difference(
                there.map(StatementLine::kind)
                        .or(() -> here.map(LedgerRow::kind))
                        .orElseThrow(),
                there.map(StatementLine::paymentId)
                        .or(() -> here.map(LedgerRow::paymentId))
                        .orElseThrow(),
                here.map(LedgerRow::orderId).orElse(null),
                here.map(LedgerRow::refundId).orElse(null),
                here.map(LedgerRow::amount).orElse(null),
                here.map(LedgerRow::currency).orElse(null),
                there.map(StatementLine::line).orElse(null),
                there.map(StatementLine::amount).orElse(null),
                there.map(StatementLine::currency).orElse(null),
                there.map(StatementLine::fee).orElse(null));
    }
}
