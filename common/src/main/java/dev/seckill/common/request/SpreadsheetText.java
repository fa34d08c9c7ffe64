package dev.seckill.common.request;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Escapes users' text for a CSV export so that a spreadsheet leaves it alone, and restores it on import. */
public final class SpreadsheetText {
    private static final Pattern FORMULA = Pattern.compile("[=+\\-@'#＝＋－＠\\s\\p{Cc}\\p{Z}\\p{Cf}]");

    /** Matches text that Excel would convert to a number, a date, a time or a boolean. */
    private static final Pattern VALUE = Pattern.compile(
            "true|false|(?=.*\\p{Nd})(?:[\\p{Nd}\\p{Sc}\\s.,:/%()+\\-e年月日]|[ap]m|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*+)++",
            Pattern.CASE_INSENSITIVE);

    /** Matches text whose end an import would trim. */
    private static final Pattern PADDED = Pattern.compile("[\\s\\p{Z}\\p{Cf}\\x{85}]\\z");

    private SpreadsheetText() {}

    /** Puts an apostrophe before text that would otherwise not be read back as it is. */
    public static @Nullable String escape(@Nullable String text) {
        return text != null && needsEscaping(text) ? "'" + text : text;
    }

    /** Returns whether {@link #escape} could have written this cell's first character. Any other apostrophe is part of the text. */
    public static boolean isEscaped(String cell) {
        return cell.startsWith("'") && needsEscaping(cell.substring(1));
    }

    private static boolean needsEscaping(String text) {
        return FORMULA.matcher(text).lookingAt()
                || VALUE.matcher(text).matches()
                || PADDED.matcher(text).find();
    }
}
