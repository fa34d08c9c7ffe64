package dev.seckill.selling.sheet;

import dev.seckill.common.problem.Problem;
import dev.seckill.common.problem.ProblemException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The row that names the columns of a file, or of one sheet of a workbook. */
record SheetHeader(Map<SaleColumn, Integer> places, List<String> headings, List<String> ignored) {

    /** A row of titles may hold a word such as "price", but hardly this many different headings. */
    private static final int KNOWN_COLUMNS_MIN = 3;

    private static final int HEADING_CHARACTERS_MAX = 100;

    private static final Pattern WITH_NOTE = Pattern.compile("(.*?)\\s*[(\\[](.*)[)\\]][\\s*]*", Pattern.DOTALL);

    /** Any other note in brackets, such as "cents" or "UTC", may change what the column means. */
    private static final Pattern HARMLESS_NOTE =
            Pattern.compile("元|¥|cny|rmb|件|个|双|台|秒|必填|选填|可选|required|optional|units|seconds", Pattern.CASE_INSENSITIVE);

    static boolean isHeader(List<Cell> row) {
        return row.stream().flatMap(cell -> columnOf(cell).stream()).distinct().count() >= KNOWN_COLUMNS_MIN;
    }

    /** Reads a row for which {@link #isHeader} is true. The place, such as "row 2", is for error messages. */
    static SheetHeader of(List<Cell> row, String place) {
        Map<SaleColumn, Integer> places = new EnumMap<>(SaleColumn.class);
        List<String> ignored = new ArrayList<>();
        for (int index = 0; index < row.size(); index++) {
            Cell cell = row.get(index);
            SaleColumn column = columnOf(cell).orElse(null);
            if (column == null) {
                if (!cell.isEmpty()) {
                    ignored.add(cell.trimmed());
                }
                continue;
            }
            Matcher noted = WITH_NOTE.matcher(cell.plain());
            if (noted.matches()
                    && !HARMLESS_NOTE.matcher(noted.group(2).strip()).matches()) {
                throw refusal(
                        "has the heading \"%s\" in %s. Remove the note in brackets, and write prices in major units and times in the campaign's zone"
                                .formatted(cell.trimmed(), place));
            }
            Integer earlier = places.put(column, index);
            if (earlier != null) {
                throw refusal("has the column %s twice in %s, as \"%s\" and \"%s\""
                        .formatted(column.field(), place, row.get(earlier).trimmed(), cell.trimmed()));
            }
        }
        for (SaleColumn column : List.of(SaleColumn.PRODUCT_ID, SaleColumn.STARTS_AT)) {
            if (!places.containsKey(column)) {
                throw refusal("has no column %s in its header in %s".formatted(column.field(), place));
            }
        }
        return new SheetHeader(places, row.stream().map(Cell::trimmed).toList(), ignored);
    }

    static ProblemException missing() {
        return refusal("has no header row with columns such as productId, title, startsAt and price");
    }

    /** Returns the column's heading as the file has it, or its field's name if the file lacks the column. */
    String headingOf(SaleColumn column) {
        Integer place = places.get(column);
        return place == null ? column.field() : headings.get(place);
    }

    Map<SaleColumn, Cell> cellsOf(List<Cell> row) {
        Map<SaleColumn, Cell> cells = new EnumMap<>(SaleColumn.class);
        places.forEach((column, place) -> cells.put(column, place < row.size() ? row.get(place) : Cell.EMPTY));
        return cells;
    }

    private static Optional<SaleColumn> columnOf(Cell cell) {
        if (cell.isEmpty() || cell.raw().length() > HEADING_CHARACTERS_MAX) {
            return Optional.empty();
        }
        Matcher noted = WITH_NOTE.matcher(cell.plain());
        return SaleColumn.headed(noted.matches() ? noted.group(1) : cell.plain());
    }

    private static ProblemException refusal(String complaint) {
        return Problem.invalid("body", complaint).toException();
    }
}
