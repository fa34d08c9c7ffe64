package dev.seckill.common.page;

import dev.seckill.common.problem.Problem;
import dev.seckill.common.problem.ProblemException;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The {@code limit} and {@code cursor} parameters of a list. */
public record PageRequest(int limit, @Nullable String cursor) {
    private static final int LIMIT_DEFAULT = 100;
    private static final int LIMIT_MAX = 1000;
    private static final Pattern CURSOR = Pattern.compile("[0-9a-zA-Z]{1,32}");
    private static final Pattern NUMBER = Pattern.compile("[0-9]{1,18}");

    public static final PageRequest FIRST = new PageRequest(LIMIT_DEFAULT, null);

    public static PageRequest parse(@Nullable String limit, @Nullable String cursor) {
        long size = limit == null ? LIMIT_DEFAULT : NUMBER.matcher(limit).matches() ? Long.parseLong(limit) : 0;
        if (size < 1 || size > LIMIT_MAX) {
            throw Problem.invalid("limit", "must be a whole number from 1 to " + LIMIT_MAX)
                    .toException();
        }
        if (cursor != null && !CURSOR.matcher(cursor).matches()) {
            throw badCursor();
        }
        return new PageRequest((int) size, cursor);
    }

    /** The exclusive upper bound for a list that is sorted by descending id. */
    public String before() {
        return cursor == null ? "~" : cursor;
    }

    /** The exclusive lower bound for a list that is sorted by ascending id. */
    public String after() {
        return cursor == null ? "" : cursor;
    }

    public long numericCursor(long start) {
        if (cursor == null) {
            return start;
        }
        if (!NUMBER.matcher(cursor).matches()) {
            throw badCursor();
        }
        return Long.parseLong(cursor);
    }

    /** Returns the page size plus one, because the extra row shows whether a next page exists. */
    public int rowsToFetch() {
        return limit + 1;
    }

    public <T> Page<T> pageOf(List<T> rows, Function<T, ?> cursorOf) {
        return rows.size() <= limit
                ? new Page<>(rows, null)
                : new Page<>(rows.subList(0, limit), String.valueOf(cursorOf.apply(rows.get(limit - 1))));
    }

    public static ProblemException badCursor() {
        return Problem.invalid("cursor", "must be the value of next from the page before")
                .toException();
    }

    /** Merges the newest rows of several databases into one page. */
    public <T> Page<T> newestFirst(Stream<T> rows, Function<T, String> idOf) {
        return pageOf(rows.sorted(Comparator.comparing(idOf).reversed()).toList(), idOf);
    }
}
