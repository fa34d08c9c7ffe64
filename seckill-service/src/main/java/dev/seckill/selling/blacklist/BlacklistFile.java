package dev.seckill.selling.blacklist;

import static java.util.stream.Collectors.joining;

import com.google.common.base.CharMatcher;
import com.google.common.base.Strings;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.seckill.common.problem.Code;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.problem.ProblemException;
import dev.seckill.common.redis.Ban;
import dev.seckill.common.request.Times;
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

/** A list of bans as people save it. It is read as often as needed, and never held as objects. */
final class BlacklistFile {
    static final int ROWS_MAX = 1_000_000;
    private static final int BAD_LINES_SHOWN = 100;

    /** What a spreadsheet makes of a long number. The id's last digits are gone for good. */
    private static final Pattern ROUNDED = Pattern.compile("[0-9]([.,][0-9]+)?[Ee]\\+[0-9]+");

    /** How people keep a spreadsheet from doing that. */
    private static final Pattern KEPT_AS_TEXT = Pattern.compile("=\"(.*)\"");

    private static final CharMatcher PADDING = CharMatcher.whitespace().or(CharMatcher.anyOf("\u200b\ufeff"));

    private final SavedText text;
    private final Columns columns;

    record BadLine(long line, String detail) {}

    /** Refuses the file, naming its bad lines, unless all are good. */
    BlacklistFile(byte[] bytes) throws IOException {
        this.text = new SavedText(bytes);
        this.columns = Columns.of(text);
        List<BadLine> bad = read(ban -> {});
        if (!bad.isEmpty()) {
            String detail = bad.stream()
                    .limit(5)
                    .map(line -> "line " + line.line() + ": " + line.detail())
                    .collect(joining(" ", "Nothing was added. See ", ""));
            throw new Problem(Code.INVALID_REQUEST, detail, Map.of("field", "body", "lines", bad)).raise();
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
                    ban = banIn(records.next().stream().map(BlacklistFile::trim).toList());
                } catch (ProblemException e) {
                    bad.add(new BadLine(line, e.problem().detail()));
                    continue;
                } catch (UncheckedIOException e) {
                    bad.add(new BadLine(line, "a quoted cell is not closed, or text follows its closing quote."));
                    break;
                }
                if (ban != null) {
                    if (++rows > ROWS_MAX) {
                        throw Problem.of(Code.TOO_LARGE, "A file may have at most " + ROWS_MAX + " rows.")
                                .raise();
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

    /** None for an empty row, or the header again where two files were joined. */
    private @Nullable NewBan banIn(List<String> row) {
        String type = columns.cell(row, Columns.TYPE).toUpperCase(Locale.ROOT);
        String value = columns.cell(row, Columns.VALUE);
        if (row.stream().allMatch(String::isEmpty) || (type.equals("TYPE") && value.equalsIgnoreCase(Columns.VALUE))) {
            return null;
        }
        String reason = columns.cell(row, Columns.REASON);
        String expiresAt = columns.cell(row, Columns.EXPIRES_AT);
        require(
                row.stream().skip(columns.names().size()).allMatch(String::isEmpty),
                "the row",
                "has more cells than the header; put quotes round a text that holds the separator");
        require(
                row.stream().noneMatch(cell -> cell.indexOf('\uFFFD') >= 0 || cell.indexOf(0) >= 0),
                "the row",
                "has bytes that are not text; save the file as UTF-8");
        require(type.equals("BUYER") || type.equals("IP"), "type", "must be BUYER or IP");
        Matcher kept = KEPT_AS_TEXT.matcher(value);
        value = kept.matches() ? kept.group(1) : value;
        require(!value.isEmpty(), "value", "is required");
        requireAtMost(NewBan.VALUE_MAX, "value", value);
        requireAtMost(NewBan.REASON_MAX, "reason", reason);
        if (ROUNDED.matcher(value).matches()) {
            throw Problem.invalid(
                            "value",
                            value
                                    + " has been rounded by a spreadsheet; format the column as text and enter the id again")
                    .raise();
        }
        return NewBan.of(
                Ban.Type.valueOf(type),
                value,
                Strings.emptyToNull(reason),
                expiresAt.isEmpty() ? null : Times.parse("expiresAt", expiresAt));
    }

    private static void requireAtMost(int characters, String column, String cell) {
        if (cell.codePointCount(0, cell.length()) > characters) {
            throw Problem.invalid(column, "must have at most " + characters + " characters")
                    .raise();
        }
    }

    private static void require(boolean holds, String subject, String complaint) {
        if (!holds) {
            throw Problem.invalid(subject, complaint).raise();
        }
    }
}
