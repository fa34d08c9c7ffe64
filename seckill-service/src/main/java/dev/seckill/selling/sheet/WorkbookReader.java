package dev.seckill.selling.sheet;

import com.google.common.base.CharMatcher;
import com.google.common.base.Strings;
import com.google.common.collect.Iterators;
import com.google.common.io.ByteStreams;
import dev.seckill.common.problem.ErrorCode;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.problem.ProblemException;
import dev.seckill.common.request.BodyLimits;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Row;
import org.dhatim.fastexcel.reader.Sheet;
import org.dhatim.fastexcel.reader.SheetVisibility;
import org.jspecify.annotations.Nullable;

/** Reads the visible sheets of an .xlsx workbook. A formula counts as the value that was saved with it. */
final class WorkbookReader {

    private static final int SIGNATURE_BYTES = 8;
    private static final int COLUMNS_MAX = 200;

    /** A spreadsheet keeps 15 digits, so 199.9 may be stored as 199.90000000000001. */
    private static final MathContext SPREADSHEET_DIGITS = new MathContext(15);

    /** These numbers stand for the date formats of the Chinese, Japanese and Korean editions, which a workbook does not spell out. */
    private static final Pattern EAST_ASIAN_DATE_FORMAT = Pattern.compile("2[7-9]|3[0-6]|5[0-8]");

    private static final Pattern LITERALS_IN_FORMAT = Pattern.compile("\"[^\"]*\"|\\[[^]]*]|[\\\\_*].|General");

    private WorkbookReader() {}

    static boolean isWorkbook(byte[] file) {
        return file.length >= SIGNATURE_BYTES
                && (ReadableWorkbook.isOOXMLZipHeader(file) || ReadableWorkbook.isOLE2Header(file));
    }

    static void read(byte[] file, SaleSheet into) {
        if (ReadableWorkbook.isOLE2Header(file)) {
            throw Problem.invalid(
                            "body", "is an .xls workbook, or has a password; save it as .xlsx or CSV, with no password")
                    .toException();
        }
        try {
            requireSmallEnough(file);
            readSheets(file, into);
        } catch (ProblemException e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            // The library reports a damaged workbook with exceptions of many types.
            throw Problem.invalid(
                            "body",
                            "is damaged, or is an archive that is not an .xlsx workbook; save it as .xlsx or CSV")
                    .toException();
        }
    }

    private static void readSheets(byte[] file, SaleSheet into) throws IOException {
        try (var workbook = new ReadableWorkbook(new ByteArrayInputStream(file), new ReadingOptions(true, false))) {
            for (Sheet sheet : workbook.getSheets().toList()) {
                if (sheet.getVisibility() != SheetVisibility.VISIBLE) {
                    into.ignore(sheet.getName());
                    continue;
                }
                try (Stream<Row> rows = sheet.openStream()) {
                    into.add(sheet.getName(), Iterators.transform(rows.iterator(), WorkbookReader::rowOf));
                }
            }
        }
    }

    /** The library keeps a workbook's texts in memory, and a small archive can unpack to gigabytes. Pictures are never read. */
    private static void requireSmallEnough(byte[] file) throws IOException {
        long room = BodyLimits.UPLOAD_BYTES_MAX;
        try (ZipFile archive = ZipFile.builder().setByteArray(file).get()) {
            for (ZipArchiveEntry entry : Collections.list(archive.getEntries())) {
                if (!entry.getName().startsWith("xl/media/")) {
                    try (InputStream part = archive.getInputStream(entry)) {
                        room -= ByteStreams.exhaust(ByteStreams.limit(part, room + 1));
                    }
                }
                if (room < 0) {
                    throw Problem.of(
                                    ErrorCode.TOO_LARGE,
                                    "A workbook may have at most 32 MiB once it is unpacked. Save the sales alone, as CSV.")
                            .toException();
                }
            }
        }
    }

    private static SaleSheet.NumberedRow rowOf(Row row) {
        return new SaleSheet.NumberedRow(
                row.getRowNum(),
                row.stream().limit(COLUMNS_MAX).map(WorkbookReader::cellOf).toList());
    }

    private static Cell cellOf(org.dhatim.fastexcel.reader.@Nullable Cell cell) {
        if (cell == null) {
            return Cell.EMPTY;
        }
        if (cell.getValue() == null && cell.getFormula() != null) {
            // A program that writes a workbook may leave its formulas uncalculated. Such a cell must not count as
            // empty.
            return new Cell("#NOT_CALCULATED!", false);
        }
        if (!(cell.getValue() instanceof BigDecimal number)) {
            return new Cell(cell.getText(), false);
        }
        String format = LITERALS_IN_FORMAT
                .matcher(Strings.nullToEmpty(cell.getDataFormatString()))
                .replaceAll("")
                .toLowerCase(Locale.ROOT);
        if (CharMatcher.anyOf("ydh").matchesAnyOf(format)
                || EAST_ASIAN_DATE_FORMAT
                        .matcher(String.valueOf(cell.getDataFormatId()))
                        .matches()) {
            return new Cell(timeText(cell.asDate(), number, format.contains("h")), true);
        }
        return new Cell(numberText(number.round(SPREADSHEET_DIGITS).stripTrailingZeros(), format), false);
    }

    private static String timeText(LocalDateTime stored, BigDecimal days, boolean showsTime) {
        // A time is stored as a fraction of a day, which can fall just short of the second that was typed.
        LocalDateTime time = stored.plusNanos(500_000_000).truncatedTo(ChronoUnit.SECONDS);
        if (days.compareTo(BigDecimal.ONE) < 0) {
            return time.toLocalTime().toString();
        }
        return showsTime || time.getHour() + time.getMinute() + time.getSecond() > 0
                ? time.toString()
                : time.toLocalDate().toString();
    }

    /** A number that may have lost digits is left in scientific notation, which no column accepts. */
    private static String numberText(BigDecimal number, String format) {
        if (Math.abs(number.precision() - number.scale()) > SPREADSHEET_DIGITS.getPrecision()) {
            return String.format(Locale.ROOT, "%E", number);
        }
        // A format of zeros shows an id such as 00123.
        return Strings.padStart(number.toPlainString(), format.matches("0+") ? format.length() : 0, '0');
    }
}
