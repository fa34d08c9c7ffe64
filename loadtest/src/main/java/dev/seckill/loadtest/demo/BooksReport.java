package dev.seckill.loadtest.demo;

import static java.util.stream.Collectors.toSet;

import com.google.errorprone.annotations.FormatMethod;
import dev.seckill.loadtest.audit.AuditResult;
import dev.seckill.loadtest.audit.Finding;
import dev.seckill.loadtest.audit.FindingsPrinter;
import dev.seckill.loadtest.audit.HistoryRules;
import dev.seckill.loadtest.client.Books;
import dev.seckill.loadtest.client.Buyer;
import dev.seckill.loadtest.client.Call;
import dev.seckill.loadtest.store.Ledger;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Compares what the services report, what the stores contain and what the clients were told.
 *
 * @param reported the books as the services report them
 */
record BooksReport(
        DemoSize size, DemoBuyers callers, List<Call> calls, Instant startsAt, Books reported, AuditResult audit) {

    /** Prints the comparison, and returns whether the books balance. */
    boolean print(DemoPrinter printer) {
        printer.heading("The books");
        printUnits(printer);
        printer.blank();
        List<Finding> broken =
                HistoryRules.check(calls, size.units(), audit.view().ledger());
        Map<String, Boolean> checks = checks(broken.isEmpty());
        checks.forEach((statement, passed) -> printer.check(passed, statement));
        FindingsPrinter.print(
                Stream.concat(audit.findings().stream(), broken.stream()).toList(), printer.out());

        boolean balanced = !checks.containsValue(false);
        printer.conclusion(
                balanced,
                balanced
                        ? String.format(
                                Locale.ROOT,
                                "The books balance: %,d phones on sale, %,d sold.",
                                size.units(),
                                reported.sold())
                        : "The books do not balance.");
        return balanced;
    }

    private void printUnits(DemoPrinter printer) {
        Books stored = audit.view().books();
        final String row = "%-17s %,13d %,16d";
        printer.columnTitles("%-17s %13s %16s", "Units", "Services say", "Redis and MySQL");
        printer.line(row, "Stock", reported.stock(), stored.stock());
        printer.line(row, "Available", reported.available(), stored.available());
        printer.line(row, "Queued", reported.queued(), stored.queued());
        printer.line(row, "Awaiting payment", reported.pendingPayment(), stored.pendingPayment());
        printer.line(row, "Sold", reported.sold(), stored.sold());
    }

    private Map<String, Boolean> checks(boolean historyHolds) {
        Ledger ledger = audit.view().ledger();
        Set<String> toldPaid = calls.stream()
                .filter(call -> call.status() == 200 && call.answer().equals("PAID"))
                .map(Call::buyerId)
                .collect(toSet());
        Set<String> owners = ledger.ordersThat(Ledger.Order::isSold)
                .map(Ledger.Order::buyerId)
                .collect(toSet());
        Set<String> banned = callers.blacklisted().stream().map(Buyer::id).collect(toSet());
        List<Call> accepted = calls.stream().filter(Call::accepted).toList();
        int expired = ledger.units(order -> order.status().equals("EXPIRED"));

        Map<String, Boolean> checks = new LinkedHashMap<>();
        checks.put(
                "Redis, MySQL and the services agree on every unit.",
                audit.passed() && reported.equals(audit.view().books()));
        checks.put(
                say("%,d claims were accepted. Each is one order, and each payment is recorded once.", accepted.size()),
                historyHolds);
        checks.put(
                say(
                        "%,d buyers were told that they had paid. They own the %,d phones, one each.",
                        toldPaid.size(), size.units()),
                toldPaid.equals(owners) && owners.size() == size.units());
        checks.put(
                say("%,d orders expired unpaid, and other buyers bought those phones.", expired),
                expired > 0
                        && ledger.orders().values().stream()
                                        .map(Ledger.Order::buyerId)
                                        .distinct()
                                        .count()
                                == size.units() + expired);
        checks.put(
                "Nothing was sold before the start, or to a blacklisted caller.",
                accepted.stream()
                        .noneMatch(claim -> claim.answeredAt().isBefore(startsAt) || banned.contains(claim.buyerId())));
        return checks;
    }

    @FormatMethod
    private static String say(String format, Object... values) {
        return String.format(Locale.ROOT, format, values);
    }
}
