package dev.seckill.loadtest.demo;

import static java.util.stream.Collectors.toSet;

import com.google.errorprone.annotations.FormatMethod;
import dev.seckill.loadtest.audit.Audit;
import dev.seckill.loadtest.audit.Finding;
import dev.seckill.loadtest.audit.Findings;
import dev.seckill.loadtest.audit.HistoryRules;
import dev.seckill.loadtest.audit.Ledger;
import dev.seckill.loadtest.client.Books;
import dev.seckill.loadtest.client.Buyer;
import dev.seckill.loadtest.client.Call;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The books, three ways: as the services report them, as the stores have them, and as the clients were told.
 *
 * @param reported by the services
 */
record Verdict(Scale scale, Audience audience, List<Call> calls, Instant startsAt, Books reported, Audit audit) {

    /** Whether the books balance. */
    boolean print(Screen screen) {
        screen.heading("The books");
        printUnits(screen);
        screen.blank();
        List<Finding> broken =
                HistoryRules.check(calls, scale.units(), audit.view().ledger());
        Map<String, Boolean> checks = checks(broken.isEmpty());
        checks.forEach((statement, passed) -> screen.check(passed, statement));
        Findings.print(Stream.concat(audit.findings().stream(), broken.stream()).toList(), screen.out());

        boolean balanced = !checks.containsValue(false);
        screen.conclusion(
                balanced,
                balanced
                        ? String.format(
                                Locale.ROOT,
                                "The books balance: %,d phones on sale, %,d sold.",
                                scale.units(),
                                reported.sold())
                        : "The books do not balance.");
        return balanced;
    }

    private void printUnits(Screen screen) {
        Books stored = audit.view().books();
        final String row = "%-17s %,13d %,16d";
        screen.columnTitles("%-17s %13s %16s", "Units", "Services say", "Redis and MySQL");
        screen.line(row, "Stock", reported.stock(), stored.stock());
        screen.line(row, "Available", reported.available(), stored.available());
        screen.line(row, "Queued", reported.queued(), stored.queued());
        screen.line(row, "Awaiting payment", reported.pendingPayment(), stored.pendingPayment());
        screen.line(row, "Sold", reported.sold(), stored.sold());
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
        Set<String> banned = audience.blacklisted().stream().map(Buyer::id).collect(toSet());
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
                        toldPaid.size(), scale.units()),
                toldPaid.equals(owners) && owners.size() == scale.units());
        checks.put(
                say("%,d orders expired unpaid, and other buyers bought those phones.", expired),
                expired > 0
                        && ledger.orders().values().stream()
                                        .map(Ledger.Order::buyerId)
                                        .distinct()
                                        .count()
                                == scale.units() + expired);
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
