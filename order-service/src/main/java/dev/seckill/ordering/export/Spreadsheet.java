package dev.seckill.ordering.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.servlet.http.HttpServletResponse;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.jspecify.annotations.Nullable;

/** A CSV reply that Excel opens as it was meant, written as it is read. */
final class Spreadsheet {
    private static final int ROWS_PER_READ = 2000;

    /** Without it, Excel reads the file in the system's code page. */
    private static final char BYTE_ORDER_MARK = '\uFEFF';

    private static final Pattern FORMULA = Pattern.compile("[=+\\-@'#＝＋－＠\\s\\p{Cc}\\p{Z}\\p{Cf}]");

    /** What Excel would turn into a number, a date, a time or a truth value. */
    private static final Pattern VALUE = Pattern.compile(
            "true|false|(?=.*\\p{Nd})(?:[\\p{Nd}\\p{Sc}\\s.,:/%()+\\-e年月日]|[ap]m|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*+)++",
            Pattern.CASE_INSENSITIVE);

    private final CSVPrinter printer;

    Spreadsheet(HttpServletResponse response, String fileName, String... columns) throws IOException {
        response.setContentType("text/csv;charset=UTF-8");
        response.setHeader("Content-Disposition", "attachment; filename=\"" + fileName + "\"");
        var out = new BufferedWriter(new OutputStreamWriter(response.getOutputStream(), UTF_8));
        out.write(BYTE_ORDER_MARK);
        this.printer = new CSVPrinter(out, CSVFormat.RFC4180);
        printer.printRecord((Object[]) columns);
    }

    /** Someone's text. An apostrophe goes in front wherever a spreadsheet would take it for something else. */
    static @Nullable String text(@Nullable String text) {
        return text != null
                        && (FORMULA.matcher(text).lookingAt()
                                || VALUE.matcher(text).matches())
                ? "'" + text
                : text;
    }

    /** Reads on from the last row's key, so no row comes twice and no connection is held while the client is slow. */
    <K, R> void addAll(
            K start, BiFunction<K, Integer, List<R>> rowsAfter, Function<R, K> keyOf, Function<R, List<?>> cells)
            throws IOException {
        for (List<R> rows = rowsAfter.apply(start, ROWS_PER_READ);
                !rows.isEmpty();
                rows = rowsAfter.apply(keyOf.apply(rows.getLast()), ROWS_PER_READ)) {
            for (R row : rows) {
                printer.printRecord(cells.apply(row));
            }
        }
    }

    void finish() throws IOException {
        printer.flush();
    }
}
