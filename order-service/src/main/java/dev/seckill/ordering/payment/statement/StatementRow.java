package dev.seckill.ordering.payment.statement;

import com.google.common.base.CharMatcher;
import dev.seckill.common.money.MajorUnits;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.problem.ProblemException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.text.Normalizer;
import java.util.Currency;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One row of a statement, read by the names of its columns. A method that takes several names uses the first cell that is not empty.
 *
 * @param columns the index of each column, by {@link #nameOf its plain name}
 */
record StatementRow(long line, Map<String, Integer> columns, List<String> cells) {

    /** Matches a long number that a spreadsheet has rewritten in scientific notation, which loses the id's last digits. */
    private static final Pattern ROUNDED = Pattern.compile("[0-9]([.,][0-9]+)?[Ee]\\+[0-9]+");

    private static final Pattern DECIMAL_POINT =
            Pattern.compile("(\\d{1,15}|[1-9]\\d{0,2}(,\\d{3}){1,4})(\\.\\d{1,9})?");
    private static final Pattern DECIMAL_COMMA = Pattern.compile("(\\d{1,15}|[1-9]\\d{0,2}(\\.\\d{3}){1,4}),\\d{1,9}");

    /** WeChat Pay puts a backtick before each value and Alipay a tab after each id, to keep spreadsheets from changing them. */
    private static final CharMatcher PADDING = CharMatcher.whitespace().or(CharMatcher.anyOf("`'=\"\u200b\ufeff"));

    /** Returns a heading without its letter case, its spacing and any unit in brackets. */
    static String nameOf(String heading) {
        return PADDING.trimFrom(heading).toLowerCase(Locale.ROOT).replaceAll("[(（]元[)）]|[\\s_()-]", "");
    }

    String text(String... names) {
        return Stream.of(names)
                .map(name -> columns.get(nameOf(name)))
                .filter(index -> index != null && index < cells.size())
                .map(index -> PADDING.trimFrom(cells.get(index)))
                .filter(cell -> !cell.isEmpty())
                .findFirst()
                .orElse("");
    }

    String id(String... names) {
        String id = text(names);
        if (ROUNDED.matcher(id).matches()) {
            throw invalid(
                    names[0] + " has been rounded to " + id + " by a spreadsheet; send the file as it was downloaded");
        }
        if (id.isEmpty() || id.length() > 128) {
            throw invalid(names[0] + " must have 1 to 128 characters");
        }
        return id;
    }

    String currency(String... names) {
        try {
            return Currency.getInstance(text(names).toUpperCase(Locale.ROOT)).getCurrencyCode();
        } catch (IllegalArgumentException e) {
            throw invalid(names[0] + " is not an ISO 4217 code");
        }
    }

    long amount(String currency, String... names) {
        try {
            return Math.abs(MajorUnits.toMinor(number(currency, names), currency));
        } catch (ArithmeticException e) {
            throw invalid(names[0] + " has more digits than an amount in " + currency + " can have");
        }
    }

    /** A fee may be missing, and may have more decimals than its currency. */
    long fee(String currency, String name) {
        return text(name).isEmpty()
                ? 0
                : MajorUnits.toMinor(
                        number(currency, name).setScale(MajorUnits.digitsOf(currency), RoundingMode.HALF_UP), currency);
    }

    /** Skips a row of comments or totals, but not one that has a payment's id and a type that is unknown. */
    Optional<StatementLine> skipUnlessItHas(String idColumn, String typeColumn) {
        if (text(idColumn).matches("\\d{16,}")) {
            throw invalid(typeColumn + " is neither a payment's nor a refund's");
        }
        return Optional.empty();
    }

    ProblemException invalid(String complaint) {
        return Problem.invalid("body", "line " + line + ": " + complaint).toException();
    }

    private BigDecimal number(String currency, String... names) {
        // A spreadsheet may show a negative amount in brackets, or with its sign last.
        String text = Normalizer.normalize(text(names), Normalizer.Form.NFKC)
                .replaceAll("[\\p{Sc}\\p{Z}]", "")
                .replace('−', '-')
                .replaceFirst("^\\((.*)\\)$|^(.*)-$", "-$1$2");
        String digits = text.replaceFirst("^[-+]", "");
        boolean withPoint = DECIMAL_POINT.matcher(digits).matches();
        boolean withComma = DECIMAL_COMMA.matcher(digits).matches();
        if (!withPoint && !withComma) {
            throw invalid(names[0] + " is not an amount such as 199.00");
        }
        if (withPoint && withComma && MajorUnits.digitsOf(currency) == 3) {
            throw invalid(
                    "the comma in " + text + " may mark thousands or decimals; write the amount with a decimal point");
        }
        return new BigDecimal(
                withPoint ? text.replace(",", "") : text.replace(".", "").replace(',', '.'));
    }
}
