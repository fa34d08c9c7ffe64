package dev.seckill.selling.blacklist;

import static java.util.stream.Collectors.joining;

import com.google.common.base.CharMatcher;
import com.google.common.base.Strings;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.seckill.common.problem.ErrorCode;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.problem.ProblemException;
import dev.seckill.common.redis.Ban;
import dev.seckill.common.request.SavedText;
import dev.seckill.common.request.SpreadsheetText;
import dev.seckill.common.request.TimeParser;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.jspecify.annotations.Nullable;

/** An uploaded file of bans. It is parsed again for each pass, so its rows are never all held in memory as objects. */
final class BlacklistFile {
    static final int ROWS_MAX = 1_000_000;
    private static final int BAD_LINES_SHOWN = 100;

    /**
     * Matches a long number that a spreadsheet has rewritten in scientific notation, which loses the id's last digits.
     */
    private static final Pattern ROUNDED = Pattern.compile("[0-9]([.,][0-9]+)?[Ee]\\+[0-9]+");

    /** Matches the {@code ="..."} form that people use to stop a spreadsheet from rounding a long number. */
    private static final Pattern KEPT_AS_TEXT = Pattern.compile("=\"(.*)\"");

    private static final CharMatcher PADDING = CharMatcher.whitespace().or(CharMatcher.anyOf("\u200b\ufeff"));

    private final SavedText text;
    private final BlacklistColumns columns;

    record BadLine(long line, String detail) {}

    /** Validates every line. If any is invalid, it throws a problem that lists the invalid lines. */
    BlacklistFile(byte[] bytes) throws IOException {
        this.text = new SavedText(bytes);
        this.columns = BlacklistColumns.of(text);
        List<BadLine> bad = read(ban -> {});
        if (!bad.isEmpty()) {
            String detail = bad.stream()
                    .limit(5)
                    .map(line -> "line " + line.line() + ": " + line.detail())
                    .collect(joining(" ", "Nothing was added. See ", ""));
            throw new Problem(ErrorCode.INVALID_REQUEST, detail, Map.of("field", "body", "lines", bad)).toException();
        }
    }

    void forEach(Consumer<NewBan> take) {
        try {
            read(take);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    List<String> ignoredColumns() {
        return columns.ignored();
    }

    static String trim(String cell) {
        return PADDING.trimFrom(cell);
    }

    @CanIgnoreReturnValue
    private List<BadLine> read(Consumer<NewBan> take) throws IOException {
        List<BadLine> bad = new ArrayList<>();
        try (CSVParser parser = afterTheHeader()) {
            Iterator<CSVRecord> records = parser.iterator();
            for (int rows = 0; bad.size() < BAD_LINES_SHOWN; ) {
                long line = columns.linesBefore() + parser.getCurrentLineNumber() + 1;
                NewBan ban;
                try {
                    if (!records.hasNext()) {
                        break;
                    }
                    ban = banIn(records.next().toList());
                } catch (ProblemException e) {
                    bad.add(new BadLine(line, e.problem().detail()));
                    continue;
                } catch (UncheckedIOException e) {
                    bad.add(new BadLine(line, "a quoted cell is not closed, or text follows its closing quote."));
                    break;
                }
                if (ban != null) {
                    if (++rows > ROWS_MAX) {
                        throw Problem.of(ErrorCode.TOO_LARGE, "A file may have at most " + ROWS_MAX + " rows.")
                                .toException();
                    }
                    take.accept(ban);
                }
            }
        }
        return bad;
    }

    private CSVParser afterTheHeader() throws IOException {
        BufferedReader reader = text.open();
        for (int line = 0; line < columns.linesBefore(); line++) {
            reader.readLine();
        }
        return CSVFormat.RFC4180
                .builder()
                .setDelimiter(columns.separator())
                .setIgnoreSurroundingSpaces(true)
                .get()
                .parse(reader);
    }

    /** Parses a row. Returns null for an empty row, or for a repeated header where two files were concatenated. */
    private @Nullable NewBan banIn(List<String> cells) {
        List<String> row = cells.stream().map(BlacklistFile::trim).toList();
        String type = columns.cell(row, BlacklistColumns.TYPE).toUpperCase(Locale.ROOT);
        String value = columns.cell(row, BlacklistColumns.VALUE);
        if (row.stream().allMatch(String::isEmpty)
                || (type.equals("TYPE") && value.equalsIgnoreCase(BlacklistColumns.VALUE))) {
            return null;
        }
        String reason = columns.cell(row, BlacklistColumns.REASON);
        String expiresAt = columns.cell(row, BlacklistColumns.EXPIRES_AT);
        require(
                row.stream().skip(columns.names().size()).allMatch(String::isEmpty),
                "the row",
                "has more cells than the header; put quotes round a text that holds the separator");
        require(
                row.stream().noneMatch(cell -> cell.indexOf('\uFFFD') >= 0 || cell.indexOf(0) >= 0),
                "the row",
                "has bytes that are not text; save the file as UTF-8");
        require(type.equals("BUYER") || type.equals("IP"), "type", "must be BUYER or IP");
        value = valueIn(columns.cell(cells, BlacklistColumns.VALUE));
        require(!value.isEmpty(), "value", "is required");
        requireAtMost(NewBan.VALUE_MAX, "value", value);
        requireAtMost(NewBan.REASON_MAX, "reason", reason);

        return NewBan.of(
                Ban.Type.valueOf(type),
                value,
                Strings.emptyToNull(reason),
                expiresAt.isEmpty() ? null : TimeParser.parse("expiresAt", expiresAt));
    }

    /** Reads a buyer's id or an address, whether it was copied from one of Seckill's exports or typed. */
    private static String valueIn(String cell) {
        if (SpreadsheetText.isEscaped(cell)) {
            return cell.substring(1);
        }
        Matcher kept = KEPT_AS_TEXT.matcher(trim(cell));
        String value = kept.matches() ? kept.group(1) : trim(cell);
        require(
                !ROUNDED.matcher(value).matches(),
                "value",
                value + " has been rounded by a spreadsheet; format the column as text and enter the id again");
        return value;
    }

    private static void requireAtMost(int characters, String column, String cell) {
        if (cell.codePointCount(0, cell.length()) > characters) {
            throw Problem.invalid(column, "must have at most " + characters + " characters")
                    .toException();
        }
    }

    private static void require(boolean holds, String subject, String complaint) {
        if (!holds) {
            throw Problem.invalid(subject, complaint).toException();
        }
    }
}
