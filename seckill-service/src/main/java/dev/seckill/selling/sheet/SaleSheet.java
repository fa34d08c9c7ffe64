package dev.seckill.selling.sheet;

import static java.util.Objects.requireNonNull;

import dev.seckill.common.problem.ErrorCode;
import dev.seckill.common.problem.Problem;
import dev.seckill.selling.campaign.Campaign;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Collects the rows of sales from a file, leaving out titles above the header, empty rows and repeated headers. */
final class SaleSheet {

    static final int TITLE_ROWS_MAX = 100;

    /** An import holds several copies of its sales in memory. This is 600 characters for each sale of the largest campaign. */
    private static final int CHARACTERS_MAX = 6_000_000;

    private final List<SheetRow> rows = new ArrayList<>();
    private final Set<String> ignoredColumns = new LinkedHashSet<>();
    private final List<String> ignoredSheets = new ArrayList<>();
    private boolean hasHeader;
    private long characters;

    private SaleSheet() {}

    /** Reads a CSV file or an .xlsx workbook. */
    static SaleSheet read(byte[] file) throws IOException {
        var sheet = new SaleSheet();
        if (WorkbookReader.isWorkbook(file)) {
            WorkbookReader.read(file, sheet);
        } else {
            CsvReader.read(file, sheet);
        }
        if (!sheet.hasHeader) {
            throw SheetHeader.missing();
        }
        return sheet;
    }

    record NumberedRow(long number, List<Cell> cells) {}

    List<SheetRow> rows() {
        return rows;
    }

    List<String> ignoredColumns() {
        return List.copyOf(ignoredColumns);
    }

    /** The names of the workbook's sheets that are hidden or have no header. */
    List<String> ignoredSheets() {
        return ignoredSheets;
    }

    void ignore(String sheetName) {
        ignoredSheets.add(sheetName);
    }

    /** Adds the rows of a workbook's sheet, or of a CSV file, which has no name. */
    void add(@Nullable String sheetName, Iterator<NumberedRow> source) {
        SheetHeader header = null;
        for (int read = 0; source.hasNext() && (header != null || read < TITLE_ROWS_MAX); read++) {
            NumberedRow row = source.next();
            if ((header == null || hasNoTime(header, row)) && SheetHeader.isHeader(row.cells())) {
                header = SheetHeader.of(row.cells(), SheetRow.place(sheetName, row.number()));
                ignoredColumns.addAll(header.ignored());
                hasHeader = true;
            } else if (header != null) {
                addRow(new SheetRow(sheetName, row.number(), header, header.cellsOf(row.cells())), row.cells());
            }
        }
        if (header == null && sheetName != null) {
            ignore(sheetName);
        }
    }

    /** Tells a repeated header from a sale whose other cells happen to read like headings. */
    private static boolean hasNoTime(SheetHeader header, NumberedRow row) {
        return requireNonNull(header.cellsOf(row.cells()).get(SaleColumn.STARTS_AT))
                .raw()
                .chars()
                .noneMatch(Character::isDigit);
    }

    private void addRow(SheetRow row, List<Cell> all) {
        // In a CSV file, cells beyond the header mean that a separator within a cell has shifted those after it.
        if (row.sheet() == null
                && !all.stream().skip(row.header().headings().size()).allMatch(Cell::isEmpty)) {
            throw ImportErrors.of(List.of(row.remark(
                    null,
                    "The row has more cells than the header. Put quotes round a cell that holds the separator.")));
        }
        if (!row.cells().values().stream().allMatch(Cell::isEmpty)) {
            rows.add(row);
            characters += row.cells().values().stream()
                    .mapToInt(cell -> cell.raw().length())
                    .sum();
        }
        if (characters > CHARACTERS_MAX) {
            throw Problem.of(
                            ErrorCode.TOO_LARGE,
                            "A file's sales may have at most " + CHARACTERS_MAX
                                    + " characters. Send one wave at a time.")
                    .toException();
        }
        if (rows.size() > Campaign.SALES_MAX) {
            throw Campaign.tooManySales();
        }
    }
}
