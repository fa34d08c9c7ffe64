package dev.seckill.selling.sheet;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import dev.seckill.common.money.MajorUnits;
import dev.seckill.common.request.SpreadsheetText;
import dev.seckill.common.sale.EarlyAccess;
import dev.seckill.common.sale.SaleTerms;
import dev.seckill.selling.audit.FieldChange;
import dev.seckill.selling.sale.Sale;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Converts between the cells of a campaign's file and the values that the API has for a sale's fields. */
record CellFormat(ZoneId zone) {

    private static final Pattern ROUNDED = Pattern.compile("[0-9]([.,][0-9]+)?E\\+[0-9]+");
    private static final Pattern KEPT_AS_TEXT = Pattern.compile("=\"(.*)\"");
    private static final Pattern FORMULA_ERROR = Pattern.compile("#(N/A|NAME\\?|[A-Z_/0]+!)");
    private static final Pattern EARLY_START = Pattern.compile("(\\S+)\\s+(.+)");
    private static final Set<String> YES = Set.of("TRUE", "YES", "Y", "1", "是", "✓", "√");
    private static final Set<String> NO = Set.of("FALSE", "NO", "N", "0", "否", "×");
    private static final Map<String, String> OTHER_NAMES = Map.of(
            "商品",
            "GOODS",
            "实物",
            "GOODS",
            "券",
            "VOUCHER",
            "代金券",
            "VOUCHER",
            "先到先得",
            "FIRST_COME",
            "抽签",
            "DRAW",
            "工作量证明",
            "PROOF_OF_WORK",
            "验证码",
            "CAPTCHA",
            "RMB",
            "CNY",
            "人民币",
            "CNY");

    /** Returns a sale's cells as its export has them. Importing them changes nothing. */
    Map<SaleColumn, String> cellsOf(Sale sale) {
        SaleTerms terms = sale.terms();
        Map<String, Object> fields = new HashMap<>(FieldChange.fieldsOf(terms));
        fields.put("stock", sale.snapshot().shown(sale.snapshot().stock()));
        if (terms.rate().burst() == terms.rate().maxClaimsPerSecond()) {
            // An empty cell lets the burst follow a change of the rate.
            fields.remove("burst");
        }
        Map<SaleColumn, String> cells = new EnumMap<>(SaleColumn.class);
        for (SaleColumn column : SaleColumn.values()) {
            Object value = fields.get(column.field());
            cells.put(column, value == null ? "" : write(column, value, terms));
        }
        return cells;
    }

    /** Returns null for an empty cell. The currency is needed only for a price. */
    @Nullable
    Object read(SaleColumn column, Cell cell, String currency) {
        if (cell.isEmpty()) {
            return null;
        }
        if (FORMULA_ERROR.matcher(cell.trimmed()).matches()) {
            throw new BadCellException("is the error of a formula; mend it, and save the file from a spreadsheet");
        }
        if (cell.isDate() && column.type() != SaleColumn.Type.TIME) {
            throw new BadCellException(
                    "has been turned into a date by the spreadsheet; format the column as text and enter it again");
        }
        String plain = unwrap(cell.plain().replaceFirst("^'", ""));
        return switch (column.type()) {
            case TEXT -> text(cell);
            case TIME -> TimeCells.time(plain, zone).toString();
            case MONEY -> NumberCells.price(plain, currency);
            case COUNT -> NumberCells.count(plain);
            case FLAG -> flag(plain.toUpperCase(Locale.ROOT));
            case CHOICE, CURRENCY -> name(cell);
            case EARLY_ACCESS ->
                Splitter.onPattern("[;\r\n]")
                        .trimResults()
                        .omitEmptyStrings()
                        .splitToStream(plain)
                        .map(this::earlyStart)
                        .toList();
        };
    }

    private String write(SaleColumn column, Object value, SaleTerms terms) {
        return switch (column.type()) {
            case TEXT -> requireNonNull(SpreadsheetText.escape(value.toString()));
            case TIME -> write(Instant.parse(value.toString()));
            case MONEY ->
                MajorUnits.of(((Number) value).longValue(), terms.pricing().currency())
                        .toPlainString();
            case COUNT, FLAG, CHOICE, CURRENCY -> value.toString();
            case EARLY_ACCESS ->
                requireNonNull(SpreadsheetText.escape(terms.access().earlyStarts().stream()
                        .map(early -> early.scope() + " " + write(early.startsAt()))
                        .collect(joining("; "))));
        };
    }

    /** With its offset, a time stays text in a spreadsheet, which would otherwise save it in a local spelling. */
    private String write(Instant time) {
        return DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(time.atZone(zone));
    }

    private static String text(Cell cell) {
        if (cell.raw().indexOf('\uFFFD') >= 0 || cell.raw().indexOf(0) >= 0) {
            throw new BadCellException("has bytes that are not text; save the file as .xlsx, or as CSV in UTF-8");
        }
        if (SpreadsheetText.isEscaped(cell.raw())) {
            return cell.raw().substring(1);
        }
        if (ROUNDED.matcher(cell.trimmed()).matches()) {
            throw new BadCellException(
                    "has been rounded by a spreadsheet; format the column as text and enter it again");
        }
        return unwrap(cell.trimmed());
    }

    /** People write {@code ="00123"} to stop a spreadsheet from treating a cell as a number. */
    private static String unwrap(String text) {
        Matcher kept = KEPT_AS_TEXT.matcher(text);
        return kept.matches() ? kept.group(1) : text;
    }

    private static boolean flag(String word) {
        if (!YES.contains(word) && !NO.contains(word)) {
            throw new BadCellException("is neither yes nor no");
        }
        return YES.contains(word);
    }

    /** Returns the API's name for a kind, a mode, a challenge or a currency. */
    static String name(Cell cell) {
        String word = unwrap(cell.plain()).toUpperCase(Locale.ROOT);
        return OTHER_NAMES.getOrDefault(word, word.replaceAll("[ -]", "_"));
    }

    private EarlyAccess earlyStart(String text) {
        Matcher parts = EARLY_START.matcher(text);
        if (!parts.matches()) {
            throw new BadCellException("is not a scope and its start, such as vip 2030-06-18 19:30");
        }
        return new EarlyAccess(parts.group(1), TimeCells.time(parts.group(2), zone));
    }
}
