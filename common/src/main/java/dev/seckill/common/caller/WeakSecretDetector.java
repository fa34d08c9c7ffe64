package dev.seckill.common.caller;

import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Tells a key that somebody typed from one that was drawn at random. It catches the usual mistakes, not every one. */
final class WeakSecretDetector {
    /** Fewer than one in a million random keys of 32 hex digits has fewer unpredictable characters than this. */
    private static final int UNPREDICTABLE_MIN = 16;

    private static final Pattern FILLER = Pattern.compile(
            "(?i)secret|password|change|replace|example|default|production|seckill|please|your|test|string|least|qwerty|[-_ ]");

    private WeakSecretDetector() {}

    static boolean isEasy(String key) {
        String rest = FILLER.matcher(key).replaceAll("");
        return IntStream.range(0, rest.length())
                        .filter(at -> isUnpredictable(rest, at))
                        .count()
                < UNPREDICTABLE_MIN;
    }

    /**
     * Whether a character is unpredictable: it neither continues a run such as "aaa" or "123", nor completes three
     * characters that appeared earlier.
     */
    private static boolean isUnpredictable(String text, int at) {
        if (at == 0) {
            return true;
        }
        int step = text.charAt(at) - text.charAt(at - 1);
        boolean repeats = at >= 2 && text.indexOf(text.substring(at - 2, at + 1)) < at - 2;
        return step != 0 && step != 1 && !repeats;
    }
}
