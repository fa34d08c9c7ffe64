package dev.seckill.selling.sheet;

import com.google.common.collect.Iterators;
import dev.seckill.common.request.SavedText;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Iterator;
import java.util.List;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;

/** Reads a CSV file with whichever of the usual separators gives it a header. */
final class CsvReader {

    private static final List<Character> SEPARATORS = List.of(',', ';', '\t', '|', '，');

    private CsvReader() {}

    static void read(byte[] file, SaleSheet into) throws IOException {
        var text = new SavedText(file);
        for (char separator : SEPARATORS) {
            if (hasHeader(text, separator)) {
                readRows(text, separator, into);
                return;
            }
        }
    }

    private static boolean hasHeader(SavedText text, char separator) throws IOException {
        try (var reader = new RowLimitReader(text.open())) {
            return Iterators.any(
                    Iterators.limit(rowsOf(parse(reader, separator), reader), SaleSheet.TITLE_ROWS_MAX),
                    row -> SheetHeader.isHeader(row.cells()));
        } catch (UncheckedIOException quotesDoNotFitThisSeparator) {
            return false;
        }
    }

    private static void readRows(SavedText text, char separator, SaleSheet into) throws IOException {
        var reader = new RowLimitReader(text.open());
        CSVParser parser = parse(reader, separator);
        try (parser) {
            into.add(null, rowsOf(parser, reader));
        } catch (UncheckedIOException e) {
            throw ImportErrors.of(List.of(new SheetRow.Remark(
                    null,
                    parser.getRecordNumber() + 1,
                    null,
                    "A quoted cell is not closed, or the row is far too long.")));
        }
    }

    private static CSVParser parse(RowLimitReader reader, char separator) throws IOException {
        return CSVFormat.RFC4180
                .builder()
                .setDelimiter(separator)
                .setIgnoreSurroundingSpaces(true)
                .setTrailingData(true)
                .get()
                .parse(reader);
    }

    private static Iterator<SaleSheet.NumberedRow> rowsOf(CSVParser parser, RowLimitReader reader) {
        return Iterators.transform(parser.iterator(), record -> {
            reader.startRow();
            return new SaleSheet.NumberedRow(
                    record.getRecordNumber(),
                    record.stream().map(cell -> new Cell(cell, false)).toList());
        });
    }
}
