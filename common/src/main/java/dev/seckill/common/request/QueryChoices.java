package dev.seckill.common.request;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import dev.seckill.common.problem.Problem;
import java.util.EnumSet;
import java.util.Set;

/** Parses a query parameter that lists values of an enum, such as {@code status=PAID,REDEEMED}. */
public final class QueryChoices {
    private QueryChoices() {}

    /** Returns every value if the parameter is empty. Letter case and spaces do not matter. */
    public static <E extends Enum<E>> Set<E> parse(String name, String text, Class<E> type) {
        Set<E> all = EnumSet.allOf(type);
        Set<E> chosen = EnumSet.noneOf(type);
        for (String word : Splitter.on(',').trimResults().omitEmptyStrings().split(text)) {
            chosen.add(all.stream()
                    .filter(value -> Ascii.equalsIgnoreCase(value.name(), word))
                    .findFirst()
                    .orElseThrow(() -> Problem.invalid(name, "must be one or more of " + all)
                            .toException()));
        }
        return chosen.isEmpty() ? all : chosen;
    }
}
