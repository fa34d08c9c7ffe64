package dev.seckill.selling.blacklist;

import com.google.common.base.Splitter;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.request.SavedText;
import java.io.BufferedReader;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * The column layout of a blacklist file.
 *
 * @param names the column names in order, in lower case and without spaces
 * @param linesBefore the number of lines before the first entry, which are any titles and the header
 */
record BlacklistColumns(char separator, List<String> names, int linesBefore, List<String> ignored) {
    static final String TYPE = "type";
    static final String VALUE = "value";
    static final String REASON = "reason";
    static final String EXPIRES_AT = "expiresat";

    private static final List<String> KNOWN = List.of(TYPE, VALUE, REASON, EXPIRES_AT);
    private static final int TITLE_LINES_MAX = 100;

    static BlacklistColumns of(SavedText text) throws IOException {
        try (BufferedReader reader = text.open()) {
            List<String> lines = reader.lines().limit(TITLE_LINES_MAX).toList();
            for (int line = 0; line < lines.size(); line++) {
                for (char separator : ",;\t|".toCharArray()) {
                    List<String> cells = Splitter.on(separator)
                            .splitToStream(lines.get(line))
                            .map(cell -> BlacklistFile.trim(cell.replace("\"", "")))
                            .toList();
                    List<String> names =
                            cells.stream().map(BlacklistColumns::nameOf).toList();
                    if (names.containsAll(List.of(TYPE, VALUE))) {
                        requireEachOnce(names, line + 1);
                        return new BlacklistColumns(
                                separator,
                                names,
                                line + 1,
                                cells.stream()
                                        .filter(cell -> !cell.isEmpty() && !KNOWN.contains(nameOf(cell)))
                                        .toList());
                    }
                    if (line == 0 && names.size() > 1 && Set.of("buyer", "ip").contains(names.getFirst())) {
                        return new BlacklistColumns(separator, KNOWN, 0, List.of());
                    }
                }
            }
        }
        throw Problem.invalid(
                        "body",
                        "has no header line with the columns type and value; if it is a workbook or an archive, save the sheet as CSV")
                .toException();
    }

    /** Returns the named cell, or an empty string if the file has no such column or the row is too short. */
    String cell(List<String> row, String name) {
        int column = names.indexOf(name);
        return column < 0 || column >= row.size() ? "" : row.get(column);
    }

    private static String nameOf(String heading) {
        String name = heading.toLowerCase(Locale.ROOT).replaceAll("[\\s_-]", "");
        return Set.of("expires", "expiry").contains(name) ? EXPIRES_AT : name;
    }

    private static void requireEachOnce(List<String> names, int line) {
        for (String name : KNOWN) {
            if (Collections.frequency(names, name) > 1) {
                throw Problem.invalid("body", "has the column " + name + " twice, in line " + line)
                        .toException();
            }
        }
    }
}
