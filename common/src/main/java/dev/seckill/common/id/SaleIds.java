package dev.seckill.common.id;

import java.util.regex.Pattern;

/** A sale's id starts with a letter, so that no spreadsheet takes it, or an order id that holds it, for a number. */
public final class SaleIds {
    private static final Pattern PATTERN = Pattern.compile("s[0-9a-z]{7}");

    private SaleIds() {}

    public static String next() {
        return "s" + RandomText.lowerCase(7);
    }

    public static boolean isWellFormed(String text) {
        return PATTERN.matcher(text).matches();
    }
}
