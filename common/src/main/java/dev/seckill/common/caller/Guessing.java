package dev.seckill.common.caller;

import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Tells a key that somebody typed from one that was drawn at random. It catches the usual mistakes, not every one. */
final class Guessing {
    /** Fewer than one in a million random keys of 32 hex digits has less. */
    private static final int SURPRISES_MIN = 16;

    private static final Pattern FILLER = Pattern.compile(
            "(?i)secret|password|change|replace|example|default|production|seckill|please|your|test|string|least|qwerty|[-_ ]");

    private Guessing() {}

    static boolean isEasy(String key) {
        String rest = FILLER.matcher(key).replaceAll("");
        return IntStream.range(0, rest.length())
                        .filter(at -> isSurprise(rest, at))
                        .count()
                < SURPRISES_MIN;
    }

    /** A character that neither carries a run on, as in "aaa" or "123", nor ends three that came before. */
    private static boolean isSurprise(String text, int at) {
        if (at == 0) {
            return true;
        }
        int step = text.charAt(at) - text.charAt(at - 1);
        boolean repeats = at >= 2 && text.indexOf(text.substring(at - 2, at + 1)) < at - 2;
        return step != 0 && step != 1 && !repeats;
    }
}
