package dev.seckill.ordering.payment.statement;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.base.Splitter;
import dev.seckill.common.problem.ErrorCode;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.request.BodyLimits;
import dev.seckill.common.request.SavedText;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/** Reads a statement as it is downloaded, or as a spreadsheet has saved it: a CSV file, alone or in a ZIP or gzip archive. */
final class StatementReader {

    private static final int ROWS_MAX = 200_000;
    private static final int FILES_MAX = 100;
    private static final int TITLE_LINES_MAX = 100;

    private final StatementFormat format;
    private final List<StatementLine> lines = new ArrayList<>();
    private boolean foundHeader;

    private StatementReader(StatementFormat format) {
        this.format = format;
    }

    static List<StatementLine> read(StatementFormat format, byte[] body) {
        var reader = new StatementReader(format);
        try {
            for (byte[] file : filesIn(body)) {
                reader.readFile(new SavedText(file));
            }
        } catch (IOException e) {
            throw Problem.invalid("body", "is an archive that is damaged, cut short or encrypted")
                    .toException();
        }
        if (!reader.foundHeader) {
            throw Problem.invalid(
                            "body",
                            "has no header line with the columns %s, so it is not a statement of %s; if it is a workbook, save the sheet as CSV"
                                    .formatted(String.join(", ", format.requiredColumns()), format.provider()))
                    .toException();
        }
        return reader.lines;
    }

    private static List<byte[]> filesIn(byte[] body) throws IOException {
        if (body.length > 1 && body[0] == 0x1f && body[1] == (byte) 0x8b) {
            return List.of(unpack(new GZIPInputStream(new ByteArrayInputStream(body)), BodyLimits.UPLOAD_BYTES_MAX));
        }
        List<byte[]> files = new ArrayList<>();
        boolean isArchive = false;
        // Alipay writes the names in GBK. Only their endings matter, and this charset can decode any bytes.
        try (var zip = new ZipInputStream(new ByteArrayInputStream(body), ISO_8859_1)) {
            int room = BodyLimits.UPLOAD_BYTES_MAX;
            for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                isArchive = true;
                byte[] file = unpack(zip, room);
                room -= file.length;
                if (entry.getName().toLowerCase(Locale.ROOT).matches("(?!__macosx).*\\.(csv|txt)")) {
                    files.add(file);
                }
                if (files.size() > FILES_MAX) {
                    throw Problem.of(ErrorCode.TOO_LARGE, "An archive may have at most " + FILES_MAX + " files.")
                            .toException();
                }
            }
        } catch (IllegalArgumentException e) {
            throw new IOException(e);
        }
        return isArchive ? files : List.of(body);
    }

    private static byte[] unpack(InputStream packed, int bytesMax) throws IOException {
        byte[] bytes = packed.readNBytes(bytesMax + 1);
        if (bytes.length > bytesMax) {
            throw Problem.of(
                            ErrorCode.TOO_LARGE,
                            "A statement may have at most 32 MiB once it is unpacked. Send a shorter period.")
                    .toException();
        }
        return bytes;
    }

    private void readFile(SavedText text) throws IOException {
        List<String> required =
                format.requiredColumns().stream().map(StatementRow::nameOf).toList();
        try (BufferedReader reader = text.open()) {
            String heading = reader.readLine();
            for (int line = 1; heading != null && line <= TITLE_LINES_MAX; line++, heading = reader.readLine()) {
                for (char separator : ",;\t|".toCharArray()) {
                    List<String> names = Splitter.on(separator)
                            .splitToStream(heading)
                            .map(StatementRow::nameOf)
                            .toList();
                    if (names.containsAll(required)) {
                        foundHeader = true;
                        readRows(
                                CSVFormat.RFC4180
                                        .builder()
                                        .setDelimiter(separator)
                                        .setTrailingData(true)
                                        .get()
                                        .parse(reader),
                                names,
                                line);
                        return;
                    }
                }
            }
        }
    }

    private void readRows(CSVParser parser, List<String> names, int headerLine) {
        Map<String, Integer> columns = new HashMap<>();
        IntStream.range(0, names.size()).forEach(index -> columns.putIfAbsent(names.get(index), index));
        long line = headerLine + 1L;
        try {
            for (CSVRecord cells : parser) {
                var row = new StatementRow(line, columns, cells.toList());
                if (cells.stream().skip(names.size()).anyMatch(cell -> !cell.isBlank())) {
                    throw row.invalid(
                            "the row has more cells than the header; put quotes round a text that holds the separator");
                }
                // The header comes again where two files were joined.
                if (!StatementRow.nameOf(cells.get(0)).equals(names.getFirst())
                        || names.getFirst().isEmpty()) {
                    format.read(row).ifPresent(lines::add);
                }
                if (lines.size() > ROWS_MAX) {
                    throw Problem.of(
                                    ErrorCode.TOO_LARGE,
                                    "A statement may have at most " + ROWS_MAX + " rows. Send a shorter period.")
                            .toException();
                }
                line = headerLine + parser.getCurrentLineNumber() + 1;
            }
        } catch (UncheckedIOException e) {
            throw Problem.invalid("body", "line " + line + ": a quoted cell is not closed")
                    .toException();
        }
    }
}
