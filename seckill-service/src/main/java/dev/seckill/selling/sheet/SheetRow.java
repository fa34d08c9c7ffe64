package dev.seckill.selling.sheet;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A row that describes a sale, with a cell for each column that its file has.
 *
 * @param sheet the name of the workbook's sheet, or null in a CSV file
 * @param number the row's number as a spreadsheet shows it
 */
record SheetRow(@Nullable String sheet, long number, SheetHeader header, Map<SaleColumn, Cell> cells) {

    /** An error or a warning. The column is the heading as the file has it, and is null if the remark is about the whole row. */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    record Remark(
            @Nullable String sheet, long line, @Nullable String column, String detail) {

        @Override
        public String toString() {
            return place(sheet, line) + (column == null ? "" : ", column " + column) + ": " + detail;
        }
    }

    static String place(@Nullable String sheet, long number) {
        return (sheet == null ? "" : "sheet \"" + sheet + "\", ") + "row " + number;
    }

    Cell cell(SaleColumn column) {
        return cells.getOrDefault(column, Cell.EMPTY);
    }

    Remark remark(@Nullable SaleColumn column, String detail) {
        return new Remark(sheet, number, column == null ? null : header.headingOf(column), detail);
    }
}
