package dev.seckill.ordering.payment.statement;

import com.google.common.base.Ascii;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.problem.ProblemException;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The time that a statement covers, from its start up to but not including its end. */
record StatementPeriod(Instant from, Instant to) {

    private static final Pattern YEAR_FIRST = Pattern.compile("(\\d{4})[-/.年](\\d{1,2})[-/.月](\\d{1,2})(?!\\d).*");
    private static final Pattern YEAR_LAST = Pattern.compile("(\\d{1,2})([-/.])(\\d{1,2})\\2(\\d{4})(?!\\d).*");

    /** Takes an end that is not given from the whole days, in the provider's zone, on which the statement has rows. */
    static Optional<StatementPeriod> of(
            Optional<Instant> from, Optional<Instant> to, List<StatementLine> lines, ZoneOffset zone) {
        Supplier<Stream<Instant>> days =
                () -> lines.stream().map(line -> dayOf(line).atStartOfDay().toInstant(zone));
        Optional<Instant> start = from.or(() -> days.get().min(Comparator.naturalOrder()));
        Optional<Instant> end =
                to.or(() -> days.get().max(Comparator.naturalOrder()).map(day -> day.plus(Duration.ofDays(1))));
        if (start.isPresent() && end.isPresent() && start.get().isAfter(end.get())) {
            throw Problem.invalid("to", "must not be before from").toException();
        }
        return start.flatMap(first -> end.map(last -> new StatementPeriod(first, last)));
    }

    boolean contains(Instant time) {
        return !time.isBefore(from) && time.isBefore(to);
    }

    private static LocalDate dayOf(StatementLine line) {
        Matcher yearFirst = YEAR_FIRST.matcher(line.time());
        Matcher yearLast = YEAR_LAST.matcher(line.time());
        try {
            if (yearFirst.matches()) {
                return LocalDate.of(number(yearFirst, 1), number(yearFirst, 2), number(yearFirst, 3));
            }
            if (yearLast.matches()) {
                int first = number(yearLast, 1);
                int second = number(yearLast, 3);
                if (first > 12 || first == second || yearLast.group(2).equals(".")) {
                    return LocalDate.of(number(yearLast, 4), second, first);
                }
                if (second > 12) {
                    return LocalDate.of(number(yearLast, 4), first, second);
                }
                throw invalid(line, "may have the day or the month first");
            }
        } catch (DateTimeException e) {
            throw invalid(line, "is on a day that does not exist");
        }
        throw invalid(line, "is not a time such as 2030-06-18 20:00:00");
    }

    private static int number(Matcher match, int group) {
        return Integer.parseInt(match.group(group));
    }

    private static ProblemException invalid(StatementLine line, String complaint) {
        return Problem.invalid(
                        "body",
                        "line %s: the time \"%s\" %s; correct it, or give the period in from and to"
                                .formatted(line.line(), Ascii.truncate(line.time(), 40, "..."), complaint))
                .toException();
    }
}
