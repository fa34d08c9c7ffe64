package dev.seckill.selling.sheet;

import com.google.common.collect.Iterators;
import dev.seckill.common.request.SavedText;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/** Reads a CSV file with whichever of the usual separators gives it a header. */
final class CsvReader {

    private static final String SEPARATORS = ",;\t|，";

    private CsvReader() {}

    static void read(byte[] file, SaleSheet into) throws IOException {
        var text = new SavedText(file);
        for (char separator : SEPARATORS.toCharArray()) {
            if (hasHeader(text, separator)) {
                readRows(text, separator, into);
                return;
            }
        }
    }

    private static boolean hasHeader(SavedText text, char separator) throws IOException {
        try (CSVParser parser = parse(text, separator)) {
            return parser.stream()
                    .limit(SaleSheet.TITLE_ROWS_MAX)
                    .map(CsvReader::rowOf)
                    .anyMatch(row -> SheetHeader.isHeader(row.cells()));
        } catch (UncheckedIOException quotesDoNotFitThisSeparator) {
            return false;
        }
    }

    private static void readRows(SavedText text, char separator, SaleSheet into) throws IOException {
        CSVParser parser = parse(text, separator);
        try (parser) {
            into.add(null, Iterators.transform(parser.iterator(), CsvReader::rowOf));
        } catch (UncheckedIOException e) {
            throw ImportErrors.of(List.of(
                    new SheetRow.Remark(null, parser.getRecordNumber() + 1, null, "A quoted cell is not closed.")));
        }
    }

    private static CSVParser parse(SavedText text, char separator) throws IOException {
        return CSVFormat.RFC4180
                .builder()
                .setDelimiter(separator)
                .setIgnoreSurroundingSpaces(true)
                .setTrailingData(true)
                .get()
                .parse(text.open());
    }

    private static SaleSheet.NumberedRow rowOf(CSVRecord record) {
        return new SaleSheet.NumberedRow(
                record.getRecordNumber(),
                record.stream().map(text -> new Cell(text, false)).toList());
    }
}
