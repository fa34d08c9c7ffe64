package dev.seckill.common.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.seckill.common.id.Lane;
import jakarta.servlet.http.HttpServletResponse;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;

/** Streams a CSV response in a form that Excel opens without altering its values. */
public final class CsvResponse {
    private static final int ROWS_PER_READ = 2000;

    /** Without a byte order mark, Excel reads the file in the system's code page. */
    private static final char BYTE_ORDER_MARK = '\uFEFF';

    private final CSVPrinter printer;

    public CsvResponse(HttpServletResponse response, String fileName, String... columns) throws IOException {
        response.setContentType("text/csv;charset=UTF-8");
        response.setHeader("Content-Disposition", "attachment; filename=\"" + fileName + "\"");
        var out = new BufferedWriter(new OutputStreamWriter(response.getOutputStream(), UTF_8));
        out.write(BYTE_ORDER_MARK);
        this.printer = new CSVPrinter(out, CSVFormat.RFC4180);
        printer.printRecord((Object[]) columns);
    }

    /**
     * Writes all rows using keyset pagination, so no row appears twice and no connection is held while the client is
     * slow.
     */
    public <K, R> void addAll(
            K start, BiFunction<K, Integer, List<R>> rowsAfter, Function<R, K> keyOf, Function<R, List<?>> cells)
            throws IOException {
        for (List<R> rows = rowsAfter.apply(start, ROWS_PER_READ);
                !rows.isEmpty();
                rows = rowsAfter.apply(keyOf.apply(rows.getLast()), ROWS_PER_READ)) {
            for (R row : rows) {
                add(cells.apply(row));
            }
        }
    }

    public void add(Iterable<?> cells) throws IOException {
        printer.printRecord(cells);
    }

    public void finish() throws IOException {
        printer.flush();
    }

    public static String fileName(Lane lane, String name) {
        return (lane == Lane.SHADOW ? "shadow-" : "") + name + ".csv";
    }
}
